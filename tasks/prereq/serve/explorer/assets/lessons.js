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

function drawLesson(lesson, item) {
  const url = lessonUrl(lesson);
  // The name of a caption file says nothing that the title does not.
  const place = lesson.place?.replace(/^(textbooks|videos)\//, "").replace(/^.*\.(srt|vtt) at /i, "") ?? (url && "Open");
  const parts = [
    lesson.resource !== item && lesson.resource.title,
    place && (url ? html("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, place) : place),
    lesson.minutes && html("span", { class: "whole" }, duration(lesson.minutes)),
  ];
  return html("small", { class: "lesson" }, parts.filter(Boolean).flatMap((part) => [" · ", part]).slice(1));
}
