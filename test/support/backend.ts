import { once } from 'node:events'
import http from 'node:http'
import { onTestFinished } from 'vitest'

/** Serves a Node handler on loopback until the test ends, and returns its URL. */
export async function listen(handler) {
  const server = http.createServer(handler).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

/** A backend that records its requests. `answer(request)` gives `{status, headers, json}` or `{status, headers, body}`. */
export async function backend(answer = () => ({})) {
  const seen = []
  const url = await listen(async (req, res) => {
    const bytes = Buffer.concat(await req.toArray())
    const request = { method: req.method, url: req.url, headers: req.headers, bytes, text: bytes.toString() }
    seen.push(request)
    const {
      status = 200,
      headers,
      json = {},
      body = JSON.stringify(json),
    } = (await answer({ ...request, socket: req.socket })) ?? {}
    res.writeHead(status, { 'content-type': 'application/json', ...headers }).end(body)
  })
  return { url, seen }
}
