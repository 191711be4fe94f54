import {
  CLI_OUTPUTS,
  type CliTool,
  cliOutputSchema,
  declareInputs,
  inferWriteEffect,
  overruleEffect,
  type Template,
  templateReferences,
} from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import { checkFileKind, defined, nonEmpty, readDuration, readToolName } from '../authored/fields.js'
import { type Mistakes, openSources, type SourceNode } from '../authored/node.js'
import { findOrigin, readTextTemplate, referencesTo } from '../authored/values.js'
import { type Project, readSources } from '../load/inputs.js'
import type { SkillOptions } from '../options.js'
import type { Outline } from '../toolset.js'
import { type Argument, positionalsOf, readArguments } from './arguments.js'

export const SPEC_KEYS = ['tools', '$schema']
export const TOOL_KEYS = [
  ...['name', 'command', 'args', 'subcommand', 'description', 'tool_name', 'output', 'read_only'],
  ...['stdin', 'cwd', 'env', 'exit_codes', 'timeout', 'double_dash'],
]
const TOOL_MISTAKES: Mistakes = [
  [/_codes$/, 'Did you mean "exit_codes"?'],
  [/dir(ectory)?$/, 'Did you mean "cwd"?'],
]
const MAX_EXIT_CODE = 2 ** 32 - 1

type Surroundings = Pick<CliTool, 'stdin' | 'cwd' | 'env'>

export async function outlineCliSpecs(options: SkillOptions, project: Project): Promise<Outline<CliTool>> {
  const files = openSources(await readSources(options.cliTools, project), project.reporter)
  const nodes = new Map(
    files
      .filter((file) => checkFileKind(file, 'tools') && file.hasShape('a CliSpec', SPEC_KEYS))
      .flatMap((file) => file.required('tools').items())
      .filter((node) => node.hasShape('a CLI tool', TOOL_KEYS, TOOL_MISTAKES))
      .map((node) => [readTool(node), node]),
  )
  return {
    tools: [...nodes.keys()].filter(({ id }) => id),
    refuseName: (tool, key, message) =>
      nodes
        .get(tool)
        ?.get(key === 'id' ? 'name' : key)
        .error('duplicate-name', message),
    complete: async (named) => ({ tools: [...named.values()] }),
  }
}

function readTool(node: SourceNode): CliTool {
  const args = readArguments(node.get('args'))
  const surroundings = readSurroundings(node)
  checkUses(args, surroundings)
  const id = node.required('name').text() ?? ''
  const description = node.get('description').text() ?? null
  const subcommand = readSubcommand(node.get('subcommand'))
  const format = node.get('output').oneOf(CLI_OUTPUTS) ?? 'text'
  return defined({
    kind: 'cli',
    id,
    tool_name: readToolName(node.get('tool_name')),
    description,
    ...declareInputs(args),
    output: cliOutputSchema(format),
    ...overruleEffect(inferWriteEffect([id, ...subcommand], description), {
      readOnly: node.get('read_only').boolean(),
    }),
    command: readCommand(node.required('command')),
    subcommand,
    flags: args.flatMap(({ flag }) => flag ?? []),
    positionals: positionalsOf(args),
    double_dash: node.get('double_dash').boolean() || undefined,
    format,
    ...surroundings,
    exit_codes: nonEmpty(
      node
        .get('exit_codes')
        .oneOrMany()
        .flatMap((code) => code.integer(0, MAX_EXIT_CODE) ?? []),
    ),
    timeout_ms: readDuration(node.get('timeout')),
  })
}

function readCommand(node: SourceNode): string {
  const command = node.text() ?? ''
  if (/^[^/\\\s]+\s+\S/.test(command)) {
    node.error(
      'invalid-value',
      `No shell splits "${command}". Name the program alone, and list the rest in "subcommand".`,
    )
  }
  return command
}

function readSubcommand(node: SourceNode): string[] {
  if (typeof node.value === 'string' && /\s/.test(node.value)) node.mustBe('a list of words, such as [remote, add]')
  return node.oneOrMany().map((word) => {
    const text = word.isSet ? (word.text() ?? '') : word.spelling
    if (/^\$input\.|\{\{\s*\$input\./.test(text)) {
      word.warn('not-a-reference', 'A subcommand is fixed text. Give the argument a "flag" or a "position".')
    }
    return text
  })
}

function readSurroundings(node: SourceNode): Surroundings {
  const read = (value: SourceNode): Template => readTextTemplate(value, referencesTo(['input']))
  const [stdin, cwd] = [node.get('stdin'), node.get('cwd')].map((value) => (value.isSet ? read(value) : undefined))
  if (typeof node.get('stdin').value === 'boolean') node.get('stdin').mustBe('text or a reference, such as $input.text')
  const env = node.get('env').entries()
  for (const [name, value] of env) {
    if (!/^[^=\0]+$/.test(name)) value.key.error('invalid-value', `"${name}" cannot name an environment variable.`)
    if (/\$\{\w+\}/.test(value.spelling)) {
      value.warn(
        'not-a-reference',
        `${value.spelling} is taken as plain text. The program inherits the server's variables.`,
      )
    }
  }
  return { stdin, cwd, env: nonEmpty(env) && Object.fromEntries(env.map(([name, value]) => [name, read(value)])) }
}

/** Every reference names an argument, and every argument goes somewhere. */
function checkUses(args: Argument[], { stdin, cwd, env = {} }: Surroundings): void {
  const references = [stdin, cwd, ...Object.values(env)].flatMap((value) => (value ? templateReferences(value) : []))
  const names = args.map(({ name }) => name)
  for (const reference of references) {
    const name = reference.path[1] ?? ''
    if (reference.path.length === 1 || names.includes(name)) continue
    findOrigin(reference)?.error('unknown-input', `This tool has no argument "${name}".${didYouMean(name, names)}`)
  }
  for (const { name, node } of args) {
    const isPlaced = ['flag', 'shorthand', 'position'].some((key) => node.get(key).isSet)
    if (isPlaced || references.some(({ path }) => (path[1] ?? name) === name)) continue
    node.error(
      'unused-argument',
      `Give "${name}" a "flag" or a "position", or use $input.${name} in "stdin", "cwd" or "env".`,
    )
  }
}
