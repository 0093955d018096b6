// A lesson as a line of text, which opens the book at its page or the recording at its second.

function stageName(stage) {
  if (stage === 0) return "Kindergarten";
  return stage > 12 ? `Degree, year ${stage - 12}` : `Grade ${stage}`;
}

function lessonUrl(lesson) {
  if (/^https?:\/\//i.test(lesson.url ?? "")) return lesson.url;
  const file = lesson.file && source.fileUrl(view.graph, lesson);
  if (!file) return null;
  if (lesson.page !== null) return `${file}#page=${lesson.page}`;
  return lesson.start === null ? file : `${file}#t=${Math.floor(lesson.start)}`;
}

const numbered = ({ lecture }, title) =>
  (lecture && !fold(title).includes(fold(lecture)) ? `${lecture}: ${title}` : title);

// A place as the API gives it.
const asLesson = (place) => ({ ...place, resource: view.graph.byId.get(place.resource_id) });

function lessonLink(lesson, text) {
  const url = lessonUrl(lesson);
  return url ? html("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text) : text;
}

const drawMinutes = (minutes) => minutes > 0 && html("span", { class: "whole" }, duration(minutes));

// The name of a caption file says nothing that the title does not.
const shortPlace = ({ place }) => place?.replace(/^(textbooks|videos)\//, "").replace(/^.*\.(srt|vtt)( at |$)/i, "");

function drawLesson(lesson, item) {
  const place = shortPlace(lesson) || (lessonUrl(lesson) && "Open");
  const grade = lesson.stage !== null && html("span", { class: "whole" }, stageName(lesson.stage));
  const title = lesson.resource !== item && numbered(lesson.resource, lesson.resource.title);
  return html("small", { class: "lesson" },
    between(" · ", [title, grade, place && lessonLink(lesson, place), drawMinutes(lesson.minutes)]));
}
