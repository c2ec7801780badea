import { writeFileSync } from "node:fs";
import { GENERATED } from "./generated.js";

for (const [path, content] of Object.entries(GENERATED)) writeFileSync(path, content);
