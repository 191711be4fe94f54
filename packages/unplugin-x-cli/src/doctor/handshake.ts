// Meets a server as a host does.
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import { messageOf, VERSION } from '@x-cli/util'
import type { LocalLaunch, RemoteLaunch } from './launch.js'

const TIMEOUT_MS = 30_000
const MAX_COMPLAINT_CHARS = 500

/** The names of its tools, or why there are none. */
export async function listTools(launch: LocalLaunch | RemoteLaunch): Promise<{ tools: string[] } | { fault: string }> {
  // No tool is called, so no result needs checking.
  const jsonSchemaValidator = {
    getValidator: () => (data: unknown) => ({ valid: true, data, errorMessage: undefined }),
  } as never
  const client = new Client({ name: 'x doctor', version: VERSION }, { jsonSchemaValidator })
  let stderr = ''
  try {
    await client.connect(
      transportOf(launch, (text) => (stderr += text)),
      { timeout: TIMEOUT_MS },
    )
    const tools: string[] = []
    let cursor: string | undefined
    do {
      const page = await client.listTools({ cursor }, { timeout: TIMEOUT_MS })
      tools.push(...page.tools.map(({ name }) => name))
      cursor = page.nextCursor === cursor ? undefined : page.nextCursor
    } while (cursor)
    return { tools }
  } catch (error) {
    return { fault: faultOf(error as Error, launch, stderr) }
  } finally {
    await client.close()
  }
}

function transportOf(launch: LocalLaunch | RemoteLaunch, onStderr: (text: string) => void): Transport {
  if ('url' in launch)
    return new StreamableHTTPClientTransport(new URL(launch.url), { requestInit: { headers: launch.headers } })
  const transport = new StdioClientTransport({ ...launch, stderr: 'pipe' })
  transport.stderr?.on('data', (chunk) => onStderr(`${chunk}`))
  return transport
}

function faultOf(error: Error & { code?: unknown }, launch: LocalLaunch | RemoteLaunch, stderr: string): string {
  if (!('url' in launch)) {
    if (error.code === 'ENOENT') return `There is no program "${launch.command}" on the host's PATH.`
    const complaint = /^\w*error\b.*/im.exec(stderr)?.[0] ?? (stderr.trim() || error.message)
    return `The server does not start. ${complaint.slice(0, MAX_COMPLAINT_CHARS)}`
  }
  if (error.code === 401 || error.code === 403) {
    const isSent = Object.keys(launch.headers).some((name) => /^authorization$/i.test(name))
    return `The server answers ${error.code}. ${isSent ? 'It refuses the token.' : 'Install with --token-env NAME, or sign in from the host.'}`
  }
  // Any other message may quote a header, or what the server said of it.
  const cause = error.cause
    ? messageOf(error.cause)
    : typeof error.code === 'number'
      ? `It answers ${error.code}.`
      : error.name
  return `There is no MCP server at that address. ${cause}`
}
