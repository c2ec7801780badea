import pagesAndBaseline from "./pages-and-baseline.cases.js";
import dates from "./dates.cases.js";
import extensions from "./extensions.cases.js";
import google from "./google.cases.js";
import news from "./news.cases.js";
import reading from "./reading.cases.js";
import rehearsal from "./rehearsal.cases.js";
import robots from "./robots.cases.js";
import generatorMistakes from "./generator-mistakes.cases.js";
import structure from "./structure.cases.js";
import urls from "./urls.cases.js";
import newsFields from "./news-fields.cases.js";

export const CASES = {
  ...reading,
  ...structure,
  ...urls,
  ...generatorMistakes,
  ...dates,
  ...news,
  ...rehearsal,
  ...newsFields,
  ...extensions,
  ...robots,
  ...pagesAndBaseline,
  ...google,
};
