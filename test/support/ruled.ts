import { backend } from './backend.js'
import { serveCatalogue } from './catalogue.js'
import { irOf } from './compile.js'
import { ADA, DESK_RULES, desk } from './desk.js'

/** The desk under its rules, in front of a real backend. `sent()` lists the requests that reached it. */
export async function ruledDesk({
  document = desk(),
  operations = DESK_RULES,
  workflows = [],
  writes,
  answer,
  ...options
} = {}) {
  const files = Object.fromEntries(workflows.map((workflow) => [`${workflow.name}.json`, workflow]))
  const ir = await irOf(document, { operations, writes, workflows: Object.keys(files) }, files)
  const api = await backend(answer ?? (() => ({ json: ADA })))
  const catalogue = await serveCatalogue(ir, { baseUrl: api.url, env: { TENANT: 'acme' }, retries: 0, ...options })
  return {
    api,
    catalogue,
    call: async (name, args, context = {}) => (await catalogue.call(name, args, context)).envelope,
    sent: () => api.seen.map(({ method, url, text }) => `${method} ${url} ${text}`.trim()),
  }
}
