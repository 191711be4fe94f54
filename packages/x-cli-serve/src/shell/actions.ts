import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { buffer } from 'node:stream/consumers'
import {
  CONFIRM_ARG,
  type Envelope,
  PLAN_ARG,
  SELECT_ARG,
  shortArgumentsSchema,
  type Tool,
  UNCHECKED_ARG,
} from '@x-cli/ir'
import { ifPossible, isRecord, UsageError } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import type { ServeFlags } from '../flags.js'
import { type Client, withClient } from './client.js'
import { textOf } from './named-files.js'
import { report, savedIn, withPlanShown, writing } from './output.js'
import { assignValues } from './values.js'

export { login, logout, status } from '../login/commands.js'
export { runs } from './runs.js'

type CallFlags = ServeFlags & { all?: true; select?: string; out?: string; plan?: true; yes?: true; unchecked?: true }

export const search = (flags: ServeFlags & { limit?: string }, words: string[]): Promise<void> =>
  tell(flags, 'search', { query: words.join(' '), limit: flags.limit })

export const describe = (flags: ServeFlags, id: string, type?: string): Promise<void> =>
  tell(flags, 'describe', { id, type })

function tell(flags: ServeFlags, name: string, args: object): Promise<void> {
  return withClient(flags, async ({ request }) => {
    const { text, isError } = await request<{ text: string; isError: boolean }>('model.call', { name, arguments: args })
    if (isError) process.exitCode = 1
    console[isError ? 'error' : 'log'](isError ? `error: ${text}` : text)
  })
}

export async function call(flags: CallFlags, name: string, words: string[]): Promise<void> {
  const { out } = flags
  const piped = words.includes('-') ? argumentsIn(await readStdin()) : {}
  // Found out after a write, a file that cannot be written would lose the reply.
  if (out !== undefined)
    writing(out, () => fs.accessSync(fs.existsSync(out) ? out : path.dirname(out), fs.constants.W_OK))
  const downloads = out === undefined ? undefined : fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-out-'))
  let keepsDownloads = false
  try {
    await withClient({ ...flags, downloads: downloads ?? flags.downloads }, async (client) => {
      const tool = ifPossible(() => client.catalogue.find(name))
      const args = argumentsFor(client, tool, piped, words, flags)
      const envelope = await client.request<Envelope>('tool.call', {
        name,
        arguments: args,
        ...(flags.all && { all: true }),
      })
      const shown = withPlanShown(inShellWords(envelope), client.catalogue.ir)
      const saved = downloads && savedIn(downloads, shown.data)
      // A workflow's outputs may name several downloads, which are of no use once they are gone.
      if (downloads && !saved) keepsDownloads = stringifyJson(shown.data).includes(path.basename(downloads))
      report(shown, out, saved)
      if (out !== undefined && !envelope.error) console.error(`Wrote ${fs.statSync(out).size} bytes to ${out}.`)
      if (!envelope.error && envelope.relates.some(({ id }) => id === tool?.id)) {
        console.error('This is one page of several. Add --all for every item.')
      }
    })
  } finally {
    if (downloads && !keepsDownloads) fs.rmSync(downloads, { recursive: true, force: true })
  }
}

function argumentsFor(
  { catalogue: { ir }, files }: Client,
  tool: Tool | undefined,
  args: Record<string, unknown>,
  words: string[],
  { select, yes, unchecked, plan }: CallFlags,
): Record<string, unknown> {
  // The runtime says best that there is no such tool, or that it is hidden.
  if (!tool) return args
  const properties = { ...tool.input.properties, ...shortArgumentsSchema(tool).properties }
  const values = words.filter((word) => word !== '-')
  assignValues(args, values, { type: 'object', properties }, { schemas: ir.schemas, files })
  return {
    ...args,
    ...(select && { [SELECT_ARG]: select }),
    ...(yes && { [CONFIRM_ARG]: true }),
    ...(plan && { [PLAN_ARG]: true }),
    ...(unchecked && { [UNCHECKED_ARG]: true }),
  }
}

const FILE_ADVICE = /must be a file: \{.*?\} or \{.*?\}/g
const CONFIRM_ADVICE = /_confirm: (?:true|\[(.*?)\])/

const reworded = (envelope: Envelope, reword: (message: string) => string): Envelope =>
  envelope.error ? { ...envelope, error: { ...envelope.error, message: reword(envelope.error.message) } } : envelope

/** With `@` for a file, and with the flags that stand for `_confirm` and `_unchecked`. */
const inShellWords = (envelope: Envelope): Envelope =>
  reworded(envelope, (message) =>
    message
      .replace(FILE_ADVICE, 'must be a file: write @ before its path')
      .replace(CONFIRM_ADVICE, '--yes')
      .replace(`${UNCHECKED_ARG}: true`, '--unchecked'),
  )

type RunFlags = ServeFlags & { yes?: string; plan?: true; apply?: string }

export async function run(flags: RunFlags, file: string | undefined): Promise<void> {
  const { apply } = flags
  if (apply !== undefined) {
    if (flags.plan || file !== undefined) throw new UsageError('--apply takes neither a script nor --plan.')
    return runScript(flags, () => ({ apply }))
  }
  const piped = file === undefined || file === '-' ? await readStdin() : undefined
  // With made-up replies a script would preview as nothing, so its dry run is its plan.
  const plan = flags.plan ?? flags.dryRun
  await runScript({ ...flags, dryRun: undefined }, ({ files }) => ({ code: piped ?? files.text(file as string), plan }))
}

export const undo = (flags: RunFlags, id: string): Promise<void> =>
  runScript(flags, () => ({ code: `return undo(${JSON.stringify(id)})` }))

async function runScript(flags: RunFlags, readJob: (client: Client) => object): Promise<void> {
  await withClient(flags, async (client) => {
    const { request, catalogue } = client
    const confirmed = flags.yes?.split(',').map((name) => name.trim())
    const params = { ...readJob(client), ...(confirmed && { [CONFIRM_ARG]: confirmed }) }
    const envelope = await request<Envelope>('script.run', params)
    const asFlag = (_: string, names = ''): string => `--yes ${names.replaceAll('"', '')}`
    report(
      withPlanShown(
        reworded(envelope, (message) => message.replace(CONFIRM_ADVICE, asFlag)),
        catalogue.ir,
      ),
    )
  })
}

async function readStdin(): Promise<string> {
  if (process.stdin.isTTY) console.error('Reading from stdin. Ctrl+D ends.')
  const text = textOf(await buffer(process.stdin), 'The input')
  if (text.trim() === '') throw new UsageError('Nothing came on stdin.')
  return text
}

function argumentsIn(text: string): Record<string, unknown> {
  // The parser's own message quotes the input, which may hold a secret.
  const args = ifPossible(() => parseJson(text))
  if (isRecord(args)) return args
  throw new UsageError('With -, stdin must hold the arguments as one JSON object.')
}
