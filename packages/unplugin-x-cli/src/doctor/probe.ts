// A few reads through the server, for each API, which show whether its address and its credentials work.

import { exampleArguments } from '@x-cli/compiler'
import { apisOf, type Endpoint, type Envelope, type Ir, isReadOnly, wordsOf } from '@x-cli/ir'
import { ifPossible } from '@x-cli/util'
import { execa } from 'execa'
import { mayAct } from '../acting-words.js'
import { error, type Finding, ok, warning } from './finding.js'
import type { LocalLaunch } from './launch.js'

const MAX_READS = 5
const TIMEOUT_SECONDS = 10
/** Many documents demand credentials for everything, and their backends serve these to anyone. */
const USUALLY_OPEN =
  /^(health\w*|live(z|ness)?|ready(z)?|readiness|alive|heartbeat|ping|version|metrics|openapi|swagger|docs|captcha)$/
const NOT_OFFERED = ['NOT_ALLOWED', 'TOOL_NOT_FOUND']

const needsArguments = (endpoint: Endpoint): boolean => (endpoint.input.required?.length ?? 0) > 0

const isOpen = ({ security, path }: Endpoint): boolean =>
  (!!security && (security.length === 0 || security.some((each) => Object.keys(each).length === 0))) ||
  wordsOf(path).every((word) => /^(api|v?\d*|status|info)$/.test(word)) ||
  wordsOf(path).some((word) => USUALLY_OPEN.test(word))

/** Best is one that needs credentials, and then one that needs no made-up value. */
function chooseReads(api: Ir): Endpoint[] {
  const cost = (endpoint: Endpoint): number =>
    (isOpen(endpoint) ? 1000 : 0) +
    (needsArguments(endpoint) ? 100 : 0) +
    (/\/(me|user|whoami)\/?$/.test(endpoint.path) ? 0 : endpoint.path.split('/').length)
  const acts = ({ path, operation_id }: Endpoint): boolean => wordsOf(`${path} ${operation_id ?? ''}`).some(mayAct)
  return Object.values(api.endpoints)
    .filter((endpoint) => isReadOnly(endpoint) && !endpoint.rules?.confirm && !acts(endpoint))
    .sort((one, other) => cost(one) - cost(other))
    .slice(0, MAX_READS)
}

export async function probeBackends(ir: Ir, launch: LocalLaunch, hasCredential: boolean): Promise<Finding[]> {
  const findings: Finding[] = []
  for (const [name, api] of apisOf(ir)) {
    if (api.domains.length === 0) continue
    const { level, text } = await probe(ir, api, launch, hasCredential)
    findings.push({ level, text: name ? `${name}: ${text}` : text })
  }
  return findings
}

async function probe(ir: Ir, api: Ir, launch: LocalLaunch, hasCredential: boolean): Promise<Finding> {
  const reads = chooseReads(api)
  const envelopes = reads.length > 0 ? await callAll(ir, reads, launch) : []
  if (envelopes.length < reads.length) return error('The server gave no answer to a call.')
  const answers = reads
    .map((endpoint, at) => ({ endpoint, ...(envelopes[at] as Envelope) }))
    .filter((answer) => !NOT_OFFERED.includes(answer.error?.code ?? ''))
  const [first] = answers
  if (!first)
    return warning('The address and the credentials were not tried: no operation that the server offers only reads.')
  const accepted = answers.filter((answer) => !answer.error && !isOpen(answer.endpoint))
  const refused = [401, 403].flatMap((status) => answers.filter(({ meta }) => meta.status === status))
  if (refused[0] && refused.length >= accepted.length) return judge(refused[0].endpoint, refused[0])
  // One operation may want another credential than the rest, as GitHub's /app does.
  if (refused[0]?.meta.status === 401)
    return warning(`${refused[0].endpoint.path} answers 401, though other reads succeed.`)
  const best = accepted[0] ?? first
  const finding = judge(best.endpoint, best)
  const isUntried = isOpen(best.endpoint) && !best.meta.mock && !Object.values(api.endpoints).every(isOpen)
  if (finding.level !== 'ok' || !isUntried) return finding
  return !hasCredential && Object.values(api.endpoints).some((endpoint) => endpoint.security && !isOpen(endpoint))
    ? error(`${finding.text} But the other operations need a credential, and none is set. See auth.example.yaml.`)
    : warning(`${finding.text} That may need no login, so the credentials were not tried.`)
}

/** In one process, which logs in once. Over JSON-RPC, the answer is an envelope whatever the entry's flags. */
async function callAll(ir: Ir, reads: Endpoint[], { command, args, env, cwd }: LocalLaunch): Promise<Envelope[]> {
  const flags = [
    ...args.filter((arg) => arg !== '--mcp'),
    '--read-only',
    '--retries',
    '0',
    '--timeout',
    `${TIMEOUT_SECONDS}`,
  ]
  const requests = reads.map((endpoint, id) => {
    const params = { name: endpoint.id, arguments: exampleArguments(ir, endpoint) }
    return `${JSON.stringify({ jsonrpc: '2.0', id, method: 'tool.call', params })}\n`
  })
  const { stdout } = await execa(command, flags, {
    input: requests.join(''),
    env,
    cwd,
    extendEnv: false,
    reject: false,
    lines: true,
    timeout: TIMEOUT_SECONDS * 4000,
  })
  const replies = stdout.flatMap((line) => ifPossible(() => JSON.parse(line)) ?? [])
  return replies.sort((one, other) => one.id - other.id).flatMap(({ result }) => result ?? [])
}

function judge(endpoint: Endpoint, { data, error: failure, meta }: Envelope): Finding {
  const read = `${endpoint.method} ${endpoint.path}`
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
