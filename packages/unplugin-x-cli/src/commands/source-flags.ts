// The flags that say what to compile, shared by the commands that compile.

import {
  findConfigFile,
  findRedoclyFile,
  isGraphqlFile,
  type Options,
  optionFaults,
  type SkillOptions,
} from '@x-cli/compiler'
import { repeated } from '@x-cli/serve'
import { UsageError } from '@x-cli/util'
import { type Command, Option } from 'commander'

/** The options whose flags have their names. */
const SAME_NAME = [
  'name',
  'description',
  'baseUrl',
  'login',
  'include',
  'exclude',
  'redocly',
  'allowRemoteRefs',
  'allowBrokenRefs',
  'lang',
  'tools',
  'keywords',
  'lean',
  'strict',
] as const

export interface SourceFlags extends Pick<SkillOptions, (typeof SAME_NAME)[number]> {
  config?: string | false
  workflow?: string[]
  cliTools?: string[]
  cliSpec?: string[]
  overlay?: string[]
  toolNames?: 'id' | 'operationId'
  maxNameLength?: number
  relates: boolean
}

export function addSourceFlags(command: Command): Command {
  return command
    .argument('[openapi]', 'the OpenAPI document: a JSON or YAML file, a URL, or a module that exports it')
    .optionsGroup('Sources:')
    .option('-c, --config <file>', 'the config file (default: x-cli.config.ts, if there is one)')
    .option('--no-config', 'read no config file')
    .option('--workflow <file>', 'a workflow or Arazzo file, or a glob; repeatable', repeated)
    .option('--cli-tools <file>', 'a CliSpec file, or a glob; repeatable', repeated)
    .addOption(new Option('--cli-spec <file>', 'the same as --cli-tools').argParser(repeated).hideHelp())
    .option('--keywords <file>', 'a file of everyday phrasings for search; repeatable', repeated)
    .option('--overlay <file>', 'an Overlay document to apply; repeatable', repeated)
    .option('--redocly <file>', 'the Redocly config (default: redocly.yaml, if there is one)')
    .option('--no-redocly', 'read no Redocly config')
    .option('--include <pattern>', 'keep only these operations: tag:T, path:P, method:M or id:I; repeatable', repeated)
    .option('--exclude <pattern>', 'drop these operations; repeatable', repeated)
    .option('--allow-remote-refs', 'follow $refs to http and https addresses')
    .option('--allow-broken-refs', 'take a schema $ref that leads nowhere as any value, with a warning')
    .option('--strict', 'turn warnings into errors')
    .optionsGroup('Skill:')
    .option('--name <name>', "the skill's name (default: made from info.title)")
    .option('--description <text>', 'what the API covers and when to use it')
    .option('--base-url <url>', 'replace every server in the document')
    .option('--login <file>', 'an auth file to carry in the skill, with a variable for each secret')
    .addOption(new Option('--lang <lang>', 'the language of generated wording').choices(['en', 'zh']))
    .addOption(new Option('--tools <mode>', 'how MCP lists the tools').choices(['auto', 'all', 'search']))
    .option('--lean', 'have MCP answer in the short form that is meant for models alone')
    .addOption(new Option('--tool-names <from>', 'what tools are named after').choices(['id', 'operationId']))
    .option('--max-name-length <n>', 'the longest tool name, from 16 to 64', (value) => Number(value) || value)
    .option('--no-relates', 'offer no next steps with replies')
    .optionsGroup('Options:')
}

/** The options that the flags stand for, with `extra` ones from a command's own flags. */
export function optionsOfFlags(openapi: string | undefined, flags: SourceFlags, extra: Options = {}): Options {
  const { config } = flags
  const cliTools = [...(flags.cliTools ?? []), ...(flags.cliSpec ?? [])]
  const options: Options = {
    ...Object.fromEntries(SAME_NAME.map((option) => [option, flags[option]])),
    ...(openapi && nameSource(openapi)),
    config,
    workflows: flags.workflow,
    overlays: flags.overlay,
    cliTools: cliTools.length > 0 ? cliTools : undefined,
    toolNames: ifAnyGiven({ from: flags.toolNames, maxLength: flags.maxNameLength }),
    relates: flags.relates ? undefined : false,
    ...extra,
  }
  const [fault] = optionFaults(options)
  if (fault) throw new UsageError(fault.message)
  const hasConfig = config || findConfigFile(options, process.cwd()) || findRedoclyFile(options, process.cwd())
  if (!openapi && !options.cliTools && !hasConfig) {
    throw new UsageError('Name an OpenAPI document or --cli-tools, or add an x-cli.config.ts.')
  }
  return options
}

/** A command's argument has no option's name, so its ending tells what it is. */
export const nameSource = (source: string): Options =>
  isGraphqlFile(source) ? { graphql: source } : { openapi: source }

export function ifAnyGiven<Group extends object>(group: Group): Partial<Group> | undefined {
  const given = Object.entries(group).filter(([, value]) => value !== undefined)
  return given.length > 0 ? (Object.fromEntries(given) as Partial<Group>) : undefined
}
