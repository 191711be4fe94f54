import type { Options } from '@x-cli/compiler'
import type { Plugin } from 'vite'
import { asEntry, unplugin } from './plugin/unplugin.js'

/** Compiles OpenAPI documents, CLI tools and workflows into agent skills and a typed client. */
const xCli: (options?: Options) => Plugin = asEntry(unplugin.vite)

export default xCli
export type { Options }
// What `require` gives.
export { xCli as 'module.exports' }
