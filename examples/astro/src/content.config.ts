import { glob } from "astro/loaders";
import { z } from "astro/zod";
import { defineCollection } from "astro:content";

const articles = defineCollection({
  loader: glob({ base: "src/content/articles", pattern: "*.md" }),
  schema: z.object({ title: z.string(), date: z.coerce.date() }),
});

export const collections = { articles };
