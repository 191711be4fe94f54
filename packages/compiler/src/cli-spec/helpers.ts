// The scripts that a CliSpec brings along, which the skill carries.
import { isUtf8 } from 'node:buffer'
import path from 'node:path'
import { type CliTool, listFixedWords } from '@x-cli/ir'
import { ifPossible } from '@x-cli/util'
import { defined, nonEmpty } from '../authored/fields.js'
import type { SourceNode } from '../authored/node.js'
import { findInputs, type Project } from '../load/inputs.js'
import { findKind, readBytes } from '../load/read.js'

const MAX_HELPER_BYTES = 1024 * 1024
const SCRIPT = /\.(sh|bash|py|[cm]?[jt]s|rb|pl|php|ps1|r|cmd|bat)$/i
const INTERPRETER = /^((ba|z|da)?sh|python[\d.]*|uv|node|deno|bun|tsx|ruby|perl|php|pwsh|rscript)(\.exe)?$/i
/** As in `jq -f filter.jq`. */
const PROGRAM_FILE = /\.(jq|awk|sed)$/i
const PRIVATE_FILE = /^(\.env.*|auth\.yaml)$/i

/** Adds the tool's helper scripts to `files`, and says which of its words name them. */
export async function carryHelpers(
  tool: CliTool,
  node: SourceNode,
  files: Map<string, string>,
  project: Project,
): Promise<Pick<CliTool, 'helpers' | 'needs'>> {
  const folders = [project.root, path.dirname(node.source.file)]
  const locate = (word: string): string | undefined =>
    path.isAbsolute(word) ? undefined : folders.map((dir) => path.resolve(dir, word)).find(isFile)
  const carried = new Map<string, string>()
  const carry = (file: string, text: string): void => {
    // Files keep their places beside one another, so that one can load the next.
    const places = folders.map((dir) => path.relative(dir, file).replaceAll(path.sep, '/'))
    const place = places.find((each) => !each.startsWith('../')) ?? (places[1] as string).replaceAll('../', '')
    if ((files.get(place) ?? text) !== text) node.error('duplicate-name', `Two helper scripts are named ${place}.`)
    files.set(place, text)
    carried.set(file, place)
  }
  const listed = node.get('helpers')
  for (const entry of listed.value === false ? [] : listed.oneOrMany()) {
    const pattern = entry.text() ?? ''
    const root = findKind(path.resolve(project.root, pattern)) ? project.root : (folders[1] as string)
    for (const file of await findInputs(pattern, '**', { ...project, root })) {
      const text = readHelper(file)
      if (text !== undefined) carry(file, text)
      else
        entry.error(
          'invalid-helper',
          `${file} cannot be carried. A helper is a text file of up to 1 MiB, and holds no credentials.`,
        )
    }
  }
  const word = listed.value === false ? undefined : findScriptWord(tool)
  const script = word && locate(word)
  const text = script && !carried.has(script) && !script.includes('node_modules') ? readHelper(script) : undefined
  if (script && text !== undefined && (text.startsWith('#!') || SCRIPT.test(script) || word !== tool.command)) {
    project.inputs.files.add(script)
    // With `cwd`, a path such as ./gradlew may mean the script of whichever folder that is.
    if (!tool.cwd) carry(script, text)
    else
      node
        .get('cwd')
        .key.warn(
          'ambiguous-helper',
          `${word} is looked for in "cwd". List it in "helpers" to have the skill carry it, or write "helpers: false".`,
        )
  }
  const named = [tool.command, ...listFixedWords(tool)].flatMap((each, at) => {
    // A command without a slash is a name on the PATH.
    const place = (at > 0 || /[\\/]/.test(each)) && carried.get(locate(each) ?? '')
    return place ? [[each, place] as const] : []
  })
  const helpers = nonEmpty(named) && Object.fromEntries(named)
  const interpreter = named[0]?.[0] === tool.command ? findInterpreter(files.get(named[0][1]) ?? '') : []
  const needs = node
    .get('needs')
    .oneOrMany()
    .flatMap((program) => program.text() ?? [])
  return defined({ helpers, needs: nonEmpty([...interpreter, ...needs]) })
}

/** Only a file that is run counts: in `git log -- build.sh`, the file is the user's. */
function findScriptWord(tool: CliTool): string | undefined {
  const words = listFixedWords(tool)
  if (INTERPRETER.test(path.basename(tool.command))) return words.find((word) => SCRIPT.test(word))
  if (/[\\/]/.test(tool.command)) return tool.command
  return words.find((word, at) => /^(-\w*f|--(from-)?file)$/.test(words[at - 1] ?? '') && PROGRAM_FILE.test(word))
}

const isFile = (file: string): boolean => findKind(file) === 'file'

function readHelper(file: string): string | undefined {
  if (!isFile(file) || PRIVATE_FILE.test(path.basename(file))) return undefined
  const bytes = ifPossible(() => readBytes(file))
  if (!bytes || bytes.length > MAX_HELPER_BYTES || !isUtf8(bytes) || bytes.includes(0)) return undefined
  const text = bytes.toString()
  // The system cannot start a script that was saved with a byte order mark or CRLF.
  return /^\uFEFF?#!/.test(text) ? text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') : text
}

const findInterpreter = (script: string): string[] =>
  /^#! *(?:\S*\/env +(?:-\S+ +)*)?(\S+)/.exec(script)?.slice(1) ?? []
