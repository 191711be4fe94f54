// A release service that keeps its data in memory.
import http from 'node:http'
import { json } from 'node:stream/consumers'

const BUILD_MS = 300
const releases = []

function create(fields) {
  if (releases.some(({ version }) => version === fields.version)) return [409, { message: 'This version exists.' }]
  const release = { ...fields, id: releases.length + 1, state: 'building' }
  releases.push(release)
  setTimeout(() => Object.assign(release, { state: 'published' }), BUILD_MS)
  return [202, release]
}

async function answer(request) {
  if (request.method === 'POST' && request.url === '/releases') return create(await json(request))
  const release =
    request.url === '/releases/latest' ? releases.at(-1) : releases.find(({ id }) => request.url === `/releases/${id}`)
  return release ? [200, release] : [404, { message: 'There is no such release.' }]
}

const server = http.createServer(async (request, response) => {
  const [status, body] = await answer(request).catch(() => [400, { message: 'The body is not a release.' }])
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
})
server.listen(process.env.PORT ?? 4010, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`))
