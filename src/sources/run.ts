import type { Settings } from "../config/options.js";
import type { Engine } from "../sitemap/schema/engine.js";

/** What all parts of one run share. */
export interface Run {
  settings: Settings;
  engine: Engine;
  onRequest: (url: string) => void;
  /** To call when the run is over. */
  cleanUps: (() => Promise<void>)[];
}
