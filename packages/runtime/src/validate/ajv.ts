// Loaded on first use. ajv is CommonJS, whose named exports a split bundle keeps only behind a static import.
export { Ajv2020 } from 'ajv/dist/2020.js'
