// What is in the package, and what its manual says.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { init, version } from "flownav";

const folder = "node_modules/flownav";

test("all that loads without the map readers is under 500 KB gzipped", (t) => {
  const sizeOf = (name) => gzipSync(readFileSync(`${folder}/dist/${name}`)).length;
  const scripts = readdirSync(`${folder}/dist`, { recursive: true })
    .filter((name) => name.endsWith(".js"))
    .reduce((sum, name) => sum + sizeOf(name), 0);
  const [plain, maps] = ["flownav.wasm", "maps.wasm"].map(sizeOf);
  t.diagnostic(`scripts ${scripts}, flownav.wasm ${plain}, maps.wasm ${maps}`);
  assert.ok(scripts + plain < 500_000);
});

test("it has the library's version, and the licences of what is in it", async () => {
  await init();
  assert.equal(JSON.parse(readFileSync(`${folder}/package.json`)).version, version());
  const licences =
    "absl boost emscripten expat fmt hwy llvm musl nlohmann_json png spdlog zlib zstd";
  assert.deepEqual(
    readdirSync(`${folder}/licenses`),
    licences.split(" ").map((name) => `${name}.txt`),
  );
});

test("the snippets of the manual and of the README run, and print what they say", () => {
  for (const page of ["javascript.md", `${folder}/README.md`]) {
    const snippets = readFileSync(page, "utf8").matchAll(/^```js\n(.*?)^```$/gms);
    const code = Array.from(snippets, (match) => match[1]).join("");
    // A snippet with imports starts a program, and those after it go on with that.
    for (const program of code.split(/^(?<!^import .*\n)(?=import )/m)) {
      writeFileSync("army/snippet.js", program);
      const printed = execFileSync("node", ["snippet.js"], { cwd: "army", encoding: "utf8" });
      assert.match(printed, /./);
      for (const [, line] of program.matchAll(/\/\/ Prints: (.*)/g)) {
        assert.ok(printed.split("\n").includes(line), `${line} is not in:\n${printed}`);
      }
    }
  }
});
