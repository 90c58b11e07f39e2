// Packs the package's scripts. They keep their lines, since Node prints the line of an uncaught error.
export default {
  input: ["index.js", "maps.js"],
  output: { minify: { codegen: { removeWhitespace: false } }, comments: false, keepNames: true },
};
