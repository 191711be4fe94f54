// From an MCP result to a call's data.
import { CallError, MASKED, type McpContent, type McpResult, type UpstreamTool, withholdsFile } from '@x-cli/ir'
import { foldSpelling, fromBase64, isRecord, utf8Text } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { Secrets } from '../../core/secrets.js'
import type { Reply } from '../../core/types.js'
import { type DownloadOptions, receiveFile } from '../../net/download.js'
import { structureIn } from '../../reply/mask.js'
import { findMention } from '../../reply/mask-mentions.js'
import { withReport } from '../../reply/report.js'

type Settings = Omit<DownloadOptions, 'target'> & { secrets?: Secrets }
type Part = Pick<Reply, 'body'> & Partial<Reply>

/** `shortNameOf` would bring into this executor's file what only skills without MCP tools need. */
export const nameTool = ({ short_name, id }: UpstreamTool): string => short_name ?? id

/** The structured content, or else the one block, or the list of several. Throws where the server reports a failure. */
export async function readResult(tool: UpstreamTool, result: McpResult, settings: Settings): Promise<Part> {
  const { content = [], structuredContent: structured, isError } = result
  const redact = (value: unknown): unknown => settings.secrets?.redactValue(value) ?? value
  const parts: Part[] = []
  for (const block of content) parts.push(await readBlock(tool, block, settings))
  const image = parts.find((part) => part.image)?.image
  const whole = parts.length > 1 ? { body: parts.map(({ body }) => body), image } : (parts[0] ?? { body: null })
  if (isError) {
    const report = redact(whole.body ?? structured ?? 'It gave no reason.')
    const details = whole.body !== null && structured !== undefined ? { details: redact(structured) } : undefined
    throw withReport('OPERATION_FAILED', `The MCP server of "${nameTool(tool)}" reports a failure`, report, details)
  }
  if (structured === undefined || wrapsMaskedText(tool, structured, whole.body))
    return { ...whole, body: redact(whole.body) }
  // Text repeats the structured content, for older clients. Other blocks do not.
  const others = parts
    .filter((_, at) => content[at]?.type !== 'text')
    .map(({ body }) => (isRecord(body) ? { ...body, base64: undefined } : body))
  const note =
    others.length > 0 && !tool.rules?.mask ? `The server also sent: ${stringifyJson(redact(others))}` : undefined
  return { body: redact(withLongIntegers(structured, parts)), image, note }
}

/** FastMCP and the filesystem server wrap a text in one field. It stays a text if it names a masked field, and is withheld. */
function wrapsMaskedText({ rules }: UpstreamTool, structured: unknown, text: unknown): boolean {
  if (!rules?.mask || rules.mask_exempt || typeof text !== 'string' || !isRecord(structured)) return false
  const names = rules.mask.map((path) => foldSpelling(path.at(-1) ?? '')).filter(Boolean)
  return Object.values(structured).includes(text) && findMention(text, names) !== undefined
}

async function readBlock(tool: UpstreamTool, block: McpContent, settings: Settings): Promise<Part> {
  if (block.type === 'text') return { body: structureIn(block.text) ?? block.text }
  if (block.type === 'resource_link') return { body: block }
  if (block.type !== 'resource') return readFile(tool, block.data, block.mimeType, tool.tool_name, settings)
  const { resource } = block
  if ('blob' in resource) return readFile(tool, resource.blob, resource.mimeType, resource.uri, settings)
  // A mask withholds a text in which it cannot find fields, but would pass over one within a record.
  return { body: tool.rules?.mask ? (structureIn(resource.text) ?? resource.text) : resource }
}

async function readFile(
  tool: UpstreamTool,
  base64: string,
  given: string | undefined,
  target: string,
  settings: Settings,
): Promise<Part> {
  const headers = { 'content-type': given ?? 'application/octet-stream' }
  // A file that is withheld must not reach the disk either.
  if (withholdsFile(tool, headers['content-type'])) return { body: MASKED, headers, isFile: true }
  const bytes = fromBase64(base64)
  const text = utf8Text(bytes)
  if (settings.secrets && settings.secrets.redact(text) !== text)
    throw new CallError(
      'UNEXPECTED_REPLY',
      `A file of "${nameTool(tool)}" holds a secret of this server, and is withheld.`,
    )
  return { ...(await receiveFile([bytes], headers, { ...settings, target })), headers, isFile: true }
}

/** The client has rounded each integer beyond 2^53, so those are taken from the text that repeats the content. */
function withLongIntegers(structured: unknown, parts: Part[]): unknown {
  const isRounded = (value: unknown): boolean =>
    typeof value === 'number'
      ? Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 1e21
      : typeof value === 'object' && value !== null && Object.values(value).some(isRounded)
  if (!isRounded(structured)) return structured
  const rounded = JSON.stringify(structured)
  const exact = parts.find(({ body }) => JSON.stringify(JSON.parse(stringifyJson(body))) === rounded)
  if (exact) return exact.body
  throw new CallError(
    'UNEXPECTED_REPLY',
    'The result has an integer beyond 2^53, and no text that gives its exact digits.',
  )
}
