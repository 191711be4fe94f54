import http from 'node:http'
import { createSession } from '@x-cli/compiler'
import { listen, wholeNumber } from '@x-cli/serve'
import type { Command } from 'commander'
import { callOptions } from '../dev/call-options.js'
import { createInspector } from '../inspector/middleware.js'
import { INSPECTOR_PATH } from '../inspector/protocol.js'
import { runtimeFile } from '../package-file.js'

import { printProblems, say, showProgress } from './report.js'
import { addSourceFlags, ifAnyGiven, optionsOfFlags, type SourceFlags } from './source-flags.js'

interface InspectFlags extends SourceFlags {
  port?: number
  auth?: string
  allowCliTools?: boolean
}

export function defineInspectCommand(program: Command): void {
  const command = program
    .command('inspect')
    .description('show in a browser what the agent will see, and try calls')
    .optionsGroup('Inspector:')
    .option('-p, --port <port>', 'the port on 127.0.0.1 (default: a free one)', wholeNumber(0, 65_535))
    .option('--auth <file>', 'the credentials for calls, in the form of auth.yaml')
    .option('--allow-cli-tools', 'let calls run CLI tools')
  addSourceFlags(command).action(inspect)
}

async function inspect(openapi: string | undefined, flags: InspectFlags): Promise<void> {
  const options = optionsOfFlags(openapi, flags)
  const session = createSession({
    root: process.cwd(),
    options,
    runtime: runtimeFile,
    inMemory: true,
    progress: showProgress,
  })
  const ownOptions = ifAnyGiven({ authFile: flags.auth, cliTools: flags.allowCliTools })
  const inspector = createInspector(session, (skill) => ({ ...callOptions(session, skill), ...ownOptions }))
  const server = http.createServer((req, res) =>
    inspector.middleware(req, res, () => res.writeHead(302, { location: INSPECTOR_PATH }).end()),
  )
  const origin = await listen(server, { host: '127.0.0.1', port: flags.port ?? 0 })
  session.subscribe(({ problems }) => printProblems(problems, session.root))
  session.watch()
  await session.update()
  say(`The inspector is at ${origin}${INSPECTOR_PATH}\nPress Ctrl+C to stop.`)
}
