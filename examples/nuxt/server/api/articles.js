import { defineEventHandler } from "#imports";
import { getArticles } from "../utils/articles.js";

export default defineEventHandler(() => getArticles());
