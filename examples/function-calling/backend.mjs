// The API that openapi.yaml describes, kept in memory.
import http from 'node:http'
import { json } from 'node:stream/consumers'

const notes = []

async function answer(request) {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost')
  if (pathname !== '/notes') return [404, { message: 'No such path' }]
  if (request.method === 'POST') {
    notes.push({ ...(await json(request)), id: notes.length + 1 })
    return [201, notes.at(-1)]
  }
  const tag = searchParams.get('tag')
  return [200, notes.filter((note) => tag === null || note.tag === tag)]
}

const server = http.createServer(async (request, response) => {
  const [status, body] = await answer(request).catch(() => [400, { message: 'The body is not JSON' }])
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
})
server.listen(process.env.PORT ?? 3000, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`))
