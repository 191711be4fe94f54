// A ticket desk that keeps its state, for the rules on roles, values and state.
import { backend } from './backend.js'
import { serveCatalogue } from './catalogue.js'
import { documentWith, irOf } from './compile.js'
import { json, operation, param, ref, text } from './desk.js'

const object = (properties) => ({ type: 'object', properties })
const Ticket = object({ id: text, status: { enum: ['open', 'closed'] }, title: text, locked: { type: 'boolean' } })
const id = [param('id', 'path')]
export const onTicket = (name, parameters = id, body?) => operation(name, parameters, body, json(ref('Ticket')))

const ticketDocument = (paths = {}) =>
  documentWith(
    {
      '/tickets': {
        get: operation('listTickets', [], undefined, json({ type: 'array', items: ref('Ticket') })),
        post: onTicket('createTicket', [], object({ title: text })),
      },
      '/tickets/{id}': {
        get: onTicket('getTicket'),
        patch: onTicket('editTicket', id, object({ title: text })),
        delete: onTicket('deleteTicket'),
      },
      '/tickets/{id}/resolve': { post: onTicket('resolveTicket') },
      '/tickets/{id}/reopen': { post: onTicket('reopenTicket') },
      '/tickets/{id}/refund': {
        post: onTicket(
          'refundTicket',
          id,
          object({
            amount: { type: 'integer' },
            reason: text,
            lines: { type: 'array', items: object({ price: { type: 'number' } }) },
          }),
        ),
      },
      ...paths,
    },
    { components: { schemas: { Ticket } } },
  )

export const IS_OPEN = "$record#/status == 'open'"

export const ticketIr = (operations, { paths, files = {}, ...options } = {}) =>
  irOf(ticketDocument(paths), { operations, ...options }, files)

/** `a` and `b` are open, and `done` is closed. `writes()` lists what the backend was asked to change. */
export async function ticketDesk(operations, { build, answer, ...options } = {}) {
  const ir = await ticketIr(operations, build)
  const tickets = new Map(['a', 'b', 'done'].map((id) => [id, { id, status: id === 'done' ? 'closed' : 'open' }]))
  const api = await backend(async (request) => {
    const own = await answer?.(request, tickets)
    if (own) return own
    const [, , id, action] = request.url.split('/')
    if (!id && request.method === 'GET') return { json: [...tickets.values()] }
    if (!id)
      return {
        status: 201,
        json: tickets.set('new', { ...JSON.parse(request.text), id: 'new', status: 'open' }).get('new'),
      }
    const ticket = tickets.get(id)
    if (ticket && /resolve|reopen/.test(action)) ticket.status = action === 'resolve' ? 'closed' : 'open'
    return ticket ? { json: ticket } : { status: 404 }
  })
  const catalogue = await serveCatalogue(ir, { baseUrl: api.url, retries: 0, ...options })
  return {
    ir,
    api,
    catalogue,
    call: async (name, args, context = {}) => (await catalogue.call(name, args, context)).envelope,
    run: async (code, context = {}) => (await catalogue.run(code, false, context)).envelope,
    writes: () => api.seen.flatMap(({ method, url, text }) => (method === 'GET' ? [] : `${url} ${text}`.trim())),
  }
}

export const workflowOf = (name, endpoint) => ({
  workflows: 'flow.json',
  files: {
    'flow.json': {
      name,
      inputs: [{ name: 'ticketId', type: 'string' }],
      steps: [{ name: 'act', endpoint, inputs: { path_params: { id: '$input.ticketId' } } }],
    },
  },
})
