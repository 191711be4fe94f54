import {
  arrangeArgv,
  CLI_OUTPUTS,
  type CliTool,
  cliOutputSchema,
  cliReferences,
  declareInputs,
  hasOutputPath,
  inferWriteEffect,
  listFixedWords,
  overruleEffect,
  type Template,
} from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import { checkFileKind, defined, nonEmpty, readDuration, readToolName } from '../authored/fields.js'
import { type Mistakes, openSources, type SourceNode } from '../authored/node.js'
import { readSchema } from '../authored/schema.js'
import { findOrigin, readTextTemplate, referencesTo } from '../authored/values.js'
import { type Project, readSources } from '../load/inputs.js'
import type { SkillOptions } from '../options.js'
import type { Outline } from '../toolset.js'
import { type Argument, listPositionals, readArguments } from './arguments.js'
import { countSubcommand, ROOTS, readArgv } from './argv.js'
import { carryHelpers } from './helpers.js'
import { findHelp, readImportRecords } from './imported.js'

export const SPEC_KEYS = ['tools', 'imported', '$schema']
export const TOOL_KEYS = [
  ...['name', 'command', 'args', 'subcommand', 'description', 'tool_name', 'output', 'read_only'],
  ...['stdin', 'cwd', 'env', 'exit_codes', 'timeout', 'double_dash', 'argv', 'output_schema', 'filename'],
  ...['helpers', 'needs'],
]
const TOOL_MISTAKES: Mistakes = [
  [/_codes$/, 'Did you mean "exit_codes"?'],
  [/dir(ectory)?$/, 'Did you mean "cwd"?'],
]
const MAX_EXIT_CODE = 2 ** 32 - 1

type Surroundings = Pick<CliTool, 'stdin' | 'cwd' | 'env' | 'filename'>

export async function outlineCliSpecs(options: SkillOptions, project: Project): Promise<Outline<CliTool>> {
  const files = openSources(await readSources(options.cliTools, project), project.reporter)
  const nodes = new Map(
    files.filter((file) => checkFileKind(file, 'tools') && file.hasShape('a CliSpec', SPEC_KEYS)).flatMap(readTools),
  )
  return {
    tools: [...nodes.keys()].filter(({ id }) => id),
    refuseName: (tool, key, message) =>
      nodes
        .get(tool)
        ?.get(key === 'id' ? 'name' : key)
        .error('duplicate-name', message),
    async complete(named) {
      const [tools, helpers] = [[] as CliTool[], new Map<string, string>()]
      for (const [outline, tool] of named)
        tools.push({ ...tool, ...(await carryHelpers(tool, nodes.get(outline) as SourceNode, helpers, project)) })
      return { tools, ...(helpers.size > 0 && { helper_files: Object.fromEntries(helpers) }) }
    },
  }
}

function readTools(file: SourceNode): [CliTool, SourceNode][] {
  const records = readImportRecords(file.get('imported'))
  return file
    .required('tools')
    .items()
    .filter((node) => node.hasShape('a CLI tool', TOOL_KEYS, TOOL_MISTAKES))
    .map((node) => [defined({ ...readTool(node), help: findHelp(node.value, records) }), node])
}

function readTool(node: SourceNode): CliTool {
  const args = readArguments(node.get('args'))
  const id = node.required('name').text() ?? ''
  const description = node.get('description').text() ?? null
  const written = { ...declareInputs(args), flags: args.flatMap(({ flag }) => flag ?? []) }
  const words = node.get('argv').isSet
    ? readArgv(node, args)
    : arrangeArgv(written, listPositionals(args), node.get('double_dash').boolean())
  const leading = countSubcommand(words)
  const line = {
    subcommand: [...readSubcommand(node.get('subcommand')), ...(words.slice(0, leading) as string[])],
    argv: words.slice(leading),
    ...readSurroundings(node),
  }
  checkUses(args, line)
  const joins = args.flatMap(({ name, join }) => (join ? [[name, join]] : []))
  return defined({
    kind: 'cli',
    id,
    tool_name: readToolName(node.get('tool_name')),
    description,
    ...written,
    ...readOutput(node, hasOutputPath(line)),
    ...overruleEffect(inferWriteEffect([id, ...listFixedWords(line)], description), {
      readOnly: node.get('read_only').boolean(),
    }),
    command: readCommand(node.required('command')),
    ...line,
    joins: nonEmpty(joins) && Object.fromEntries(joins),
    exit_codes: nonEmpty(
      node
        .get('exit_codes')
        .oneOrMany()
        .flatMap((code) => code.integer(0, MAX_EXIT_CODE) ?? []),
    ),
    timeout_ms: readDuration(node.get('timeout')),
  })
}

function readOutput(node: SourceNode, writesToPath: boolean): Pick<CliTool, 'format' | 'output'> {
  const [schema, filename] = [node.get('output_schema'), node.get('filename')]
  const isFile = writesToPath || filename.isSet
  const format = node.get('output').oneOf(CLI_OUTPUTS) ?? (isFile ? 'file' : schema.isSet ? 'json' : 'text')
  if (isFile && format !== 'file') node.get('output').mustBe('file in a tool that has $output or a "filename"')
  if (schema.isSet && !['json', 'jsonl', 'yaml'].includes(format))
    schema.key.error('invalid-value', '"output_schema" describes the output json, jsonl or yaml.')
  return { format, output: cliOutputSchema(format, schema.isSet ? readSchema(schema) : undefined) }
}

function readCommand(node: SourceNode): string {
  const command = node.text() ?? ''
  if (/^[^/\\\s]+\s+\S/.test(command)) {
    node.error(
      'invalid-value',
      `No shell splits "${command}". Name the program alone, and list the rest in "subcommand" or "argv".`,
    )
  }
  return command
}

function readSubcommand(node: SourceNode): string[] {
  if (typeof node.value === 'string' && /\s/.test(node.value)) node.mustBe('a list of words, such as [remote, add]')
  return node.oneOrMany().map((word) => {
    const text = word.isSet ? (word.text() ?? '') : word.spelling
    if (/^\$input\.|\{\{\s*\$input\./.test(text)) {
      word.warn('not-a-reference', 'A subcommand is fixed text. Write the command line in "argv".')
    }
    return text
  })
}

function readSurroundings(node: SourceNode): Surroundings {
  const read = (value: SourceNode, roots = ROOTS): Template => readTextTemplate(value, referencesTo(roots))
  const readKey = (key: string, roots?: string[]): Template | undefined =>
    node.get(key).isSet ? read(node.get(key), roots) : undefined
  // A caller may be shown these two, so they hold no secret.
  const [cwd, filename] = [readKey('cwd', ['input']), readKey('filename', ['input'])]
  const stdin = readKey('stdin')
  if (typeof node.get('stdin').value === 'boolean') node.get('stdin').mustBe('text or a reference, such as $input.text')
  const env = node.get('env').entries()
  for (const [name, value] of env) {
    if (!/^[^=\0]+$/.test(name)) value.key.error('invalid-value', `"${name}" cannot name an environment variable.`)
    if (/\$\{\w+\}/.test(value.spelling)) {
      value.warn(
        'not-a-reference',
        `${value.spelling} is taken as plain text. The program inherits the server's variables, and $secret.NAME gives it one that it may not print.`,
      )
    }
  }
  return {
    stdin,
    cwd,
    filename,
    env: nonEmpty(env) && Object.fromEntries(env.map(([name, value]) => [name, read(value)])),
  }
}

/** Every reference names an argument, and every argument goes somewhere. */
function checkUses(args: Argument[], line: Surroundings & Pick<CliTool, 'argv'>): void {
  const references = cliReferences(line)
  const names = args.map(({ name }) => name)
  for (const reference of references) {
    const [root, name, ...rest] = reference.path
    const origin = findOrigin(reference)
    if (root === 'input' && name !== undefined && !names.includes(name))
      origin?.error('unknown-input', `This tool has no argument "${name}".${didYouMean(name, names)}`)
    if (root === 'secret' && (!/^\w+$/.test(name ?? '') || rest.length > 0))
      origin?.error('invalid-expression', 'A secret names a variable of the server, as in $secret.API_TOKEN.')
    if (root === 'output' && name !== undefined)
      origin?.error('invalid-expression', '$output is a path, with no parts.')
  }
  for (const { name, node } of args) {
    const isPlaced = ['flag', 'shorthand', 'position'].some((key) => node.get(key).isSet)
    if (isPlaced || references.some(({ path }) => path[0] === 'input' && (path[1] ?? name) === name)) continue
    node.error(
      'unused-argument',
      `Give "${name}" a "flag" or a "position", or use $input.${name} in "argv", "stdin", "cwd" or "env".`,
    )
  }
}
