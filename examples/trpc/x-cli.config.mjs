/** @type {import('unplugin-x-cli/config').Config} */
export default { openapi: 'src/openapi.js', lean: true }
