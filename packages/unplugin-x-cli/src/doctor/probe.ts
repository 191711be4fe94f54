// One read through the server, for each API, which shows whether its address and its credentials work.

import { exampleArguments } from '@x-cli/compiler'
import { apisOf, type Endpoint, type Envelope, type Ir, wordsOf } from '@x-cli/ir'
import { ifPossible } from '@x-cli/util'
import { execa } from 'execa'
import { error, type Finding, ok, warning } from './finding.js'
import type { LocalLaunch } from './launch.js'

const MOST_TRIES = 5
const TIMEOUT_SECONDS = 10
/** Some APIs act on a GET. */
const ACTS =
  /^(logout|signout|out|delete|remove|reset|clear|revoke|refresh|send|start|stop|run|trigger|sync|cancel|create|update|shutdown|restart)$/
const NOT_OFFERED = ['NOT_ALLOWED', 'TOOL_NOT_FOUND']

const needsArguments = (endpoint: Endpoint): boolean => (endpoint.input.required?.length ?? 0) > 0

const isOpen = ({ security }: Endpoint): boolean =>
  !!security && (security.length === 0 || security.some((each) => Object.keys(each).length === 0))

/** Best is one that needs credentials and no made-up value. */
function safestReads(api: Ir): Endpoint[] {
  const cost = (endpoint: Endpoint): number =>
    (needsArguments(endpoint) ? 1000 : 0) +
    (isOpen(endpoint) ? 100 : 0) +
    (/\/(me|user|whoami)\/?$/.test(endpoint.path) ? 0 : endpoint.path.split('/').length)
  const acts = ({ path, operation_id }: Endpoint): boolean =>
    wordsOf(`${path} ${operation_id ?? ''}`).some((word) => ACTS.test(word))
  return Object.values(api.endpoints)
    .filter((endpoint) => endpoint.method === 'GET' && !endpoint.rules?.confirm && !acts(endpoint))
    .sort((one, other) => cost(one) - cost(other))
    .slice(0, MOST_TRIES)
}

export async function probeBackends(ir: Ir, launch: LocalLaunch): Promise<Finding[]> {
  const findings: Finding[] = []
  for (const [name, api] of apisOf(ir)) {
    if (api.domains.length === 0) continue
    const { level, text } = await probe(ir, safestReads(api), launch)
    findings.push({ level, text: name ? `${name}: ${text}` : text })
  }
  return findings
}

async function probe(ir: Ir, reads: Endpoint[], launch: LocalLaunch): Promise<Finding> {
  for (const endpoint of reads) {
    const envelope = await call(endpoint, exampleArguments(ir, endpoint), launch)
    if (!envelope) return error('The server gave no answer to a call.')
    if (!NOT_OFFERED.includes(envelope.error?.code ?? '')) return judge(endpoint, envelope)
  }
  return warning('The address and the credentials were not tried: no operation that the server offers only reads.')
}

/** Over JSON-RPC, where the answer is an envelope whatever the entry's flags. */
async function call(
  { id }: Endpoint,
  args: object,
  { command, env, cwd, ...launch }: LocalLaunch,
): Promise<Envelope | undefined> {
  const flags = [
    ...launch.args.filter((arg) => arg !== '--mcp'),
    '--read-only',
    '--retries',
    '0',
    '--timeout',
    `${TIMEOUT_SECONDS}`,
  ]
  const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tool.call', params: { name: id, arguments: args } })}\n`
  const { stdout } = await execa(command, flags, {
    input,
    env,
    cwd,
    extendEnv: false,
    reject: false,
    timeout: TIMEOUT_SECONDS * 4000,
  })
  return ifPossible(() => JSON.parse(stdout).result)
}

function judge(endpoint: Endpoint, { data, error: failure, meta }: Envelope): Finding {
  const read = `GET ${endpoint.path}`
  if (meta.mock) return ok('The mock answers, and no backend is called.')
  const isPage = typeof data === 'string' && /^\s*<(!doctype )?html/i.test(data) && /json/.test(endpoint.accept ?? '')
  if (isPage && !failure)
    return error(`${read} answers with a web page. The base URL may lack its path, or lead to a sign-in page.`)
  if (!failure) return ok(`${read} answers ${meta.status}.`)
  if (meta.status === 401) return error(`${read} answers 401. ${meta.note ?? 'The backend refuses the credentials.'}`)
  if (meta.status === 403) return warning(`${read} answers 403. The credentials are missing, or may not read it.`)
  if (meta.status === 404 && !needsArguments(endpoint))
    return error(`${read} answers 404. Check the base URL, and its path.`)
  if (meta.status && meta.status >= 400 && meta.status < 500)
    return ok(`The backend is there: ${read} answers ${meta.status} to made-up arguments.`)
  return error(`${read} fails with ${failure.code}: ${failure.message}`)
}
