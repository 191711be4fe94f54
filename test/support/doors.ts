// A runtime in the test's own process, and clients of its doors.
import { Client as ModernClient, StreamableHTTPClientTransport as ModernHttp } from '@modelcontextprotocol/client'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { createRuntime } from '@x-cli/serve/runtime'
import { onTestFinished } from 'vitest'
import { irOf } from './compile.js'
import { fixture } from './files.js'

/** The petstore with its workflow. `seen` has the backend's requests. */
export async function petRuntime(options = {}, recorded = {}) {
  const skill = await irOf(fixture('petstore/openapi.yaml'), { workflows: fixture('petstore/adopt.yaml') })
  const seen = []
  const fetch = (request) => {
    seen.push(request)
    return Response.json({ id: 'p7', name: 'rex' }, { status: request.url.endsWith('/gone') ? 404 : 200 })
  }
  return {
    seen,
    runtime: createRuntime({ skill: { ...skill, ...recorded }, baseUrl: 'http://127.0.0.1:9', fetch, ...options }),
  }
}

/** The real client of either generation, calling a fetch handler without a socket. */
export async function clientOf(handler, { modern = false, headers, capabilities } = {}) {
  const info = { name: 'test', version: '1' }
  const options = { fetch: (url, init) => handler(new Request(url, init)), requestInit: { headers } }
  const client = modern
    ? new ModernClient(info, { capabilities, versionNegotiation: { mode: { pin: '2026-07-28' } } })
    : new Client(info, { capabilities })
  await client.connect(
    new (modern ? ModernHttp : StreamableHTTPClientTransport)(new URL('http://localhost/mcp'), options),
  )
  onTestFinished(() => client.close())
  return client
}
