import http from 'node:http'
import {
  compileDocuments,
  createWatcher,
  isError,
  type Options,
  resolveSettings,
  type SkillOptions,
  tracked,
  withoutSelection,
} from '@x-cli/compiler'
import { createMock, type Mock } from '@x-cli/runtime/mock'
import { listen, timeLimit, wholeNumber } from '@x-cli/serve'
import { InputError, messageOf } from '@x-cli/util'
import type { Command } from 'commander'
import { mockListener } from '../mock/listener.js'

import { printProblems, say } from './report.js'
import { addSourceFlags, optionsOfFlags, type SourceFlags } from './source-flags.js'

/** The other flags of a build concern agents alone. */
const FLAGS_OF_DOCUMENT = /^--(no-)?(config|redocly|overlay|allow-.*|base-url|port)$/

export function defineMockCommand(program: Command): void {
  const command = program
    .command('mock')
    .description("serve a backend made from the document's examples and schemas")
    .optionsGroup('Mock:')
    .option('-p, --port <port>', 'the port on 127.0.0.1 (default: a free one)', wholeNumber(0, 65_535))
  addSourceFlags(command).action(mock)
  for (const option of command.options) if (!FLAGS_OF_DOCUMENT.test(option.long ?? '')) option.hideHelp()
}

async function mock(openapi: string | undefined, flags: SourceFlags & { port?: number }): Promise<void> {
  const options = optionsOfFlags(openapi, flags)
  let mocks = new Map<string, Mock>()
  const current = tracked(() => readDocuments(options))
  let served: unknown
  let loading = Promise.resolve()
  const warn = (error: unknown): void => say(`warning: ${messageOf(error)}`)
  const watcher = createWatcher(() => (loading = loading.then(load).catch(warn)), warn, false)

  /** After an error, the last good documents go on being served. */
  async function load(): Promise<void> {
    const documents = await current()
    if (documents === served) return
    served = documents
    const { irs, problems, inputs } = documents
    watcher.follow(inputs)
    printProblems(problems, process.cwd())
    if (problems.some(isError)) return
    if (irs.length === 0) throw new InputError('There is no OpenAPI document to mock.')
    for (const ir of irs) mocks.get(ir.name)?.update(ir)
    if (mocks.size > 0) say('The mock has read the document again.')
    mocks = new Map(irs.map((ir) => [ir.name, mocks.get(ir.name) ?? createMock(ir, { timeLimit })]))
  }

  await load()
  if (mocks.size === 0) {
    process.exitCode = 1
    return
  }
  const origin = await listen(http.createServer(mockListener(() => [...mocks.values()])), {
    host: '127.0.0.1',
    port: flags.port ?? 0,
  })
  const addresses = mocks.size > 1 ? [...mocks.keys()].map((name) => `  ${name}: ${origin}/${name}`) : []
  say([`The mock is at ${origin}`, ...addresses, 'Press Ctrl+C to stop.'].join('\n'))
}

/** This mock answers only requests, so it has no reason to start an MCP server. */
function withoutMcp({ mcp: _, apis = {}, ...skill }: SkillOptions): SkillOptions {
  const others = Object.entries(apis).filter(([, api]) => !api.mcp)
  return others.length > 0 ? { ...skill, apis: Object.fromEntries(others) } : skill
}

async function readDocuments(options: Options): ReturnType<typeof compileDocuments> {
  const { settings, problems, inputs } = await resolveSettings(options, {}, process.cwd())
  if (!settings) return { irs: [], problems, inputs }
  const { include, exclude } = options
  const skills = settings.skills.map((skill) => ({ ...withoutSelection(withoutMcp(skill)), include, exclude }))
  const documents = await compileDocuments(skills, process.cwd())
  return { ...documents, inputs: { ...documents.inputs, files: [...inputs.files, ...documents.inputs.files] } }
}
