import { defineConfig } from "astro/config";

export default defineConfig({ site: "https://news.example.org" });
