// The worker as text, so that no bundler has to find its file. A skill carries this module beside its runtime.
export { default } from './worker.ts?bundle'
