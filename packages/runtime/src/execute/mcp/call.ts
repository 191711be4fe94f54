import { byDeclaredName, CallError, fillServerSecrets, type Ir, listServerSecrets, type UpstreamTool } from '@x-cli/ir'
import { mapChildren } from '@x-cli/util'
import type { BackendOptions } from '../../core/options.js'
import { Secrets } from '../../core/secrets.js'
import type { Arguments, CallContext, Reply } from '../../core/types.js'
import { DEFAULT_MAX_REPLY_BYTES } from '../../net/body.js'
import { DEFAULT_TIMEOUT_MS } from '../../net/connection.js'
import { withReport } from '../../reply/report.js'
import type { Backends } from '../backends.js'
import { withDoubt } from '../doubt.js'
import { readSecretVariables, toSecrets } from '../secret-variables.js'
import { nameTool, readResult } from './result.js'

const MAX_QUOTED_CHARS = 300

/** Calls a tool of an upstream MCP server with valid arguments. Throws a CallError for any failure. */
export async function callUpstream(
  tool: UpstreamTool,
  given: Arguments,
  context: CallContext,
  { ir, options, backends }: { ir: Ir; options: BackendOptions; backends: Backends },
  sample: () => Promise<Partial<Reply>>,
): Promise<Partial<Reply>> {
  const { platform, env, maxReplyBytes: maxBytes = DEFAULT_MAX_REPLY_BYTES } = options
  const args = byDeclaredName(tool, given)
  const files = { saveFile: platform?.saveFile, maxBytes }
  if (context.mode === 'preview') return { body: { dry_run: true, tool: tool.name, arguments: given } }
  const recorded = options.answerUpstream?.(tool, given)
  if (recorded) return readResult(tool, recorded, files)
  if (options.mock) return sample()
  if (!platform?.mcpServers)
    throw new CallError('NOT_ALLOWED', `This host cannot reach MCP servers, so it cannot run "${nameTool(tool)}".`)

  const variables = readSecretVariables(ir, env, listServerSecrets(tool.server), nameTool(tool))
  const declared = toSecrets(variables)
  const secrets = Secrets.union([declared, (await backends.credentials()).secrets ?? declared])
  const answer = await platform.mcpServers.call(fillServerSecrets(tool.server, variables), {
    name: tool.name,
    args: withExactNumbers(args) as Arguments,
    timeoutMs: context.timeoutMs ?? tool.server.timeout_ms ?? options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    maxBytes,
    signal: context.signal,
  })
  if ('result' in answer) {
    return readResult(tool, answer.result, { ...files, secrets }).catch((error) => {
      // The server's own report of a failure is a verdict. Any other fault came after its success.
      throw error instanceof CallError && !answer.result.isError ? withDoubt(tool, error) : error
    })
  }
  const { code, summary, report, stderr, isRefused } = answer.fault
  const lead = `The MCP server of "${nameTool(tool)}" ${summary}`
  const printed = secrets
    .redactAll(stderr ?? '')
    .trim()
    .slice(-MAX_QUOTED_CHARS)
  const error = report
    ? withReport(code, lead, secrets.redactAll(report))
    : new CallError(
        code,
        printed ? `${lead}: ${printed}` : `${lead}.`,
        printed ? { stdout: '', stderr: printed } : undefined,
      )
  throw isRefused
    ? new CallError(code, error.message, { ...error.data, may_have_happened: false })
    : withDoubt(tool, error)
}

/** The client writes its messages with `JSON.stringify`, which takes no bigint. */
function withExactNumbers(value: unknown): unknown {
  if (typeof value !== 'bigint') return mapChildren(value, withExactNumbers)
  const { rawJSON } = JSON as { rawJSON?(text: string): unknown }
  if (rawJSON) return rawJSON(String(value))
  throw new CallError('INVALID_ARGUMENTS', 'An MCP server can be sent an integer beyond 2^53 only from Node 22 on.')
}
