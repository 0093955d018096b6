// A lesson as a line of text, which opens the book at its page or the recording at its second.

function stageName(stage) {
  if (stage === 0) return "Kindergarten";
  return stage > 12 ? `Degree, year ${stage - 12}` : `Grade ${stage}`;
}

function lessonUrl(lesson) {
  const file = lesson.file && source.fileUrl(view.graph, lesson);
  if (!file) return null;
  if (lesson.page !== null) return `${file}#page=${lesson.page}`;
  return lesson.start === null ? file : `${file}#t=${Math.floor(lesson.start)}`;
}

function drawLesson(lesson, item) {
  const url = lessonUrl(lesson);
  const place = lesson.place?.replace(/^(textbooks|videos)\//, "");
  const parts = [
    lesson.resource !== item && lesson.resource.title,
    place && (url ? html("a", { href: url, target: "_blank", rel: "noopener" }, place) : place),
    lesson.minutes && html("span", { class: "whole" }, duration(lesson.minutes)),
  ];
  return html("small", { class: "lesson" }, parts.filter(Boolean).flatMap((part) => [" · ", part]).slice(1));
}
