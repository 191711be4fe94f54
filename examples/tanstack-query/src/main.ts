// In React the same options go to useQuery and useMutation.
import { MutationObserver, QueryClient } from '@tanstack/query-core'
import { createClient, type Note } from './generated/api/index.js'
import { type ApiError, mutationsOf, queriesOf } from './generated/tanstack-query/notes/index.js'

const stored: Note[] = []

/** Stands in for the backend. */
async function backend(...call: Parameters<typeof fetch>): Promise<Response> {
  const request = new Request(...call)
  if (request.method === 'POST') {
    stored.push({ ...(await request.json()), id: stored.length + 1 })
    return Response.json(stored.at(-1), { status: 201 })
  }
  const [, , id] = new URL(request.url).pathname.split('/')
  const found = id ? stored[Number(id) - 1] : stored
  return found ? Response.json(found) : new Response(null, { status: 404 })
}

const api = createClient({ baseUrl: 'http://127.0.0.1', fetch: backend })
const queries = queriesOf(api)
const cache = new QueryClient({ defaultOptions: { queries: { staleTime: 60_000 } } })
const texts = async () => (await cache.fetchQuery(queries.listNotes())).map((note) => note.text)

console.log('at first:', await texts())
await new MutationObserver(cache, mutationsOf(api).addNote()).mutate({ body: { text: 'milk' } })
console.log('from the cache:', await texts())
await cache.invalidateQueries({ queryKey: ['notes'] })
console.log('once invalidated:', await texts())
await cache.fetchQuery(queries.getNote({ id: 7 })).catch((error: ApiError) => console.log('note 7:', error.status))
