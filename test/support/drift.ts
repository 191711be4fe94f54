import { findDrift } from '../../packages/unplugin-x-cli/src/drift/run.js'
import { backend } from './backend.js'
import { readText, scratch, writeFiles } from './files.js'

export const listFindings = ({ operations }) =>
  operations.flatMap(({ route, findings }) => findings.map(({ field, kind }) => `${route} ${field || kind}`))

export const listReasons = ({ operations }) =>
  Object.fromEntries(operations.flatMap(({ route, reason }) => (reason ? [[route, reason]] : [])))

/** A project and its backend. `answer` is a function of the URL, or the JSON of each path. */
export async function driftProject(document, answer, { config = {}, files = {} } = {}) {
  const api = await backend((request) => {
    const url = new URL(request.url, 'http://localhost')
    if (typeof answer === 'function') return answer(url, request)
    return url.pathname in answer ? { body: JSON.stringify(answer[url.pathname]) } : { status: 404 }
  })
  const root = scratch({ 'openapi.json': document, ...files })
  function run(options = {}, more = {}) {
    const text = JSON.stringify({ openapi: 'openapi.json', ...config, ...more })
    writeFiles(root, { 'x-cli.config.mjs': `export default ${text}` })
    return findDrift({ root, baseUrl: api.url, rate: 10_000, ...options })
  }
  return {
    api,
    root,
    run,
    /** Writes the fix, and runs again with it. */
    async fix() {
      const before = await run({ fix: 'fixes/fix.yaml' })
      const overlay = readText(root, 'fixes/fix.yaml')
      const overlays = [...(config.overlays ?? []), 'fixes/fix.yaml']
      return { before, overlay, after: await run({}, { overlays, strict: true }) }
    },
  }
}
