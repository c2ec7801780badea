import compare from "./compare.cases.js";
import dates from "./dates.cases.js";
import extensions from "./extensions.cases.js";
import google from "./google.cases.js";
import news from "./news.cases.js";
import reading from "./reading.cases.js";
import rehearsal from "./rehearsal.cases.js";
import robots from "./robots.cases.js";
import sense from "./sense.cases.js";
import structure from "./structure.cases.js";
import urls from "./urls.cases.js";
import wording from "./wording.cases.js";

export const CASES = {
  ...reading,
  ...structure,
  ...urls,
  ...sense,
  ...dates,
  ...news,
  ...rehearsal,
  ...wording,
  ...extensions,
  ...robots,
  ...compare,
  ...google,
};
