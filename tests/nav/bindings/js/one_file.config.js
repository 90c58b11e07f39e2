// Builds the example page as one file, since a page that is opened from disk may load no other.
import { viteSingleFile } from "vite-plugin-singlefile";

export default { plugins: [viteSingleFile()], build: { modulePreload: false } };
