import { toolInputSchema } from '@x-cli/ir'
import { backend } from './backend.js'
import { serveCatalogue } from './catalogue.js'
import { importClient } from './client.js'
import { documentWith, irOf } from './compile.js'

export const FILE = { type: 'string', format: 'binary' }
export const UPLOAD = { $base64: 'aGk=', filename: 'a.png' }
export const upload = () => new File(['hi'], 'a.png', { type: 'image/png' })

export const contentOf = (schemas) => ({
  content: Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema }])),
})

/**
 * One operation, served against a recording backend. `call` runs its tool and `client` its method, and `sent` gives
 * the request of either. `answer` is the backend's reply, and the other settings add to the document.
 */
export async function serveOperation(route, operation, { answer, options, ...rest } = {}) {
  const [method, path] = route.split(' ')
  const document = documentWith({ [path]: { [method.toLowerCase()]: { operationId: 'run', ...operation } } }, rest)
  const ir = await irOf(document, { strict: true })
  const [endpoint] = Object.values(ir.endpoints)
  const { url, seen } = await backend(typeof answer === 'function' ? answer : () => answer)
  const catalogue = await serveCatalogue(ir, { baseUrl: url, retries: 0, ...options })
  const call = async (args = {}) => (await catalogue.call(endpoint.id, args, {})).envelope
  const client = async (args) => (await importClient(document)).createClient({ baseUrl: url }).run(args)
  async function sent(calling) {
    const { error } = await calling
    if (error) throw new Error(error.message)
    const request = seen.at(-1)
    return { ...request, url: decodeURIComponent(request.url), type: request.headers['content-type'] }
  }
  /** The requests of the tool and of the client, which should be alike. */
  const sentByBoth = async (args, clientArgs = args) => [await sent(call(args)), await sent(client(clientArgs))]
  return { ir, endpoint, url, catalogue, seen, call, client, sent, sentByBoth, shown: toolInputSchema(ir, endpoint) }
}

/** A multipart request's parts, each as its header lines and then its content. */
export function partsOf({ type, text }) {
  const boundary = /boundary=(.*)/.exec(type)[1]
  const parts = text.split(`--${boundary}`).slice(1, -1)
  return parts.map((part) => part.split('\r\n').filter(Boolean))
}
