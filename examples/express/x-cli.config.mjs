/** @type {import('unplugin-x-cli/config').Config} */
export default { openapi: 'openapi.mjs', baseUrl: 'http://127.0.0.1:3000', watch: 'src/**/*.js', lean: true }
