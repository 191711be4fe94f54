/** @type {import('unplugin-x-cli/config').Config} */
export default {
  // The compiled module: Nest's Swagger plugin runs only in Nest's own build.
  openapi: 'dist/openapi.js',
  // Not in dist, which `nest start` erases.
  outDir: '.x-cli/skills',
  lean: true,
}
