// The emitters share one thread: on two cores a worker gains nothing, since V8's optimiser keeps the second busy.
import { HELPERS_FOLDER, IR_PATH, type Ir, LOGIN_PATH } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { Format } from '../options.js'
import { AUTH_FILE, IGNORE_FILE } from '../output/plan.js'
import type { OutputFile } from '../output-file.js'
import { checkUploadSize, emitAnthropic } from './anthropic.js'
import { authExample } from './auth-example.js'
import type { EmitContext } from './context.js'
import { encodeIr } from './encode.js'
import { emitMarkdown } from './markdown.js'
import { emitMcp } from './mcp.js'
import { emitOpenai } from './openai.js'

export type { EmitContext }

const EMITTERS: Record<Format, (ir: Ir, context: EmitContext) => OutputFile[]> = {
  markdown: emitMarkdown,
  anthropic: emitAnthropic,
  openai: emitOpenai,
  mcp: emitMcp,
}

/** The files of one format, relative to the skill's folder. */
export function emitFormat(format: Format, ir: Ir, context: EmitContext): OutputFile[] {
  const files = [...EMITTERS[format](ir, context), ...commonFiles(ir)]
  if (format === 'anthropic') checkUploadSize(files, context.reporter)
  return files
}

/** What lets any format's folder be served alone. */
export const commonFiles = memoize((ir: Ir): OutputFile[] => [
  ...(ir.domains.length > 0 ? [{ path: 'auth.example.yaml', content: authExample(ir) }] : []),
  ...(ir.login ? [{ path: LOGIN_PATH, content: ir.login }] : []),
  ...Object.entries(ir.helper_files ?? {}).map(([file, content]) => ({ path: `${HELPERS_FOLDER}/${file}`, content })),
  { path: IGNORE_FILE, content: `${AUTH_FILE}\n` },
  { path: IR_PATH, content: encodeIr(ir) },
])
