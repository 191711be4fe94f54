import fs from 'node:fs'
import path from 'node:path'
import {
  createReporter,
  descriptionIn,
  emitFormat,
  type OutputFile,
  RUNTIME_PATH,
  staleOutput,
  writeOutput,
} from '@x-cli/compiler'
import type { Ir } from '@x-cli/ir'
import { readIr } from '@x-cli/serve/skill-folder/ir-file'
import { mapValues } from '@x-cli/util'
import { runtimeFile } from '../runtime-file.js'
import { withServer } from './agent-config.js'
import { type Agent, placesOf, type ServerEntry } from './agents.js'
import type { SkillFolders } from './skill-folders.js'
import { openUserFile } from './user-file.js'

export interface Installation {
  scope: 'project' | 'user'
  /** Of a hosted MCP server. */
  url: string | undefined
  baseUrl: string | undefined
  runtimeFlags: string[]
}

interface Step {
  target: string
  what: string
  isCurrent: boolean
  apply(): void
}

export async function planInstall(agent: Agent, skills: SkillFolders[], installation: Installation): Promise<Step[]> {
  const places = placesOf(agent, installation.scope)
  const config = openUserFile(places.config)
  const steps: Step[] = []
  const entries: string[] = []
  let text = config.text
  for (const folders of skills) {
    const ir = await readIr(folders[0])
    const target = path.join(places.skills, ir.name)
    const files = skillFiles(ir, folders, installation)
    const isCurrent = staleOutput(target, files).length === 0
    steps.push({ target, what: `the skill, ${files.length} files`, isCurrent, apply: () => writeOutput(target, files) })
    const entry = serverEntry(agent, [...folders, target], installation)
    text = withServer(text, { file: places.config, key: agent.key, name: ir.name, entry })
    entries.push(`${agent.key}.${ir.name} = ${JSON.stringify(entry)}`)
  }
  return [
    ...steps,
    {
      target: places.config,
      what: entries.join(', '),
      isCurrent: text === config.text,
      apply: () => config.save(text),
    },
  ]
}

/** Made from the IR, so that any format's folder can be installed, and nothing of the user's, such as auth.yaml, is copied. */
function skillFiles(ir: Ir, folders: string[], { baseUrl, runtimeFlags }: Installation): OutputFile[] {
  const page = folders.map((dir) => path.join(dir, 'SKILL.md')).find((file) => fs.existsSync(file))
  const description = (page && descriptionIn(fs.readFileSync(page, 'utf8'))) || undefined
  return emitFormat('anthropic', baseUrl ? withBaseUrl(ir, baseUrl) : ir, {
    options: { description },
    runtime: runtimeFile(),
    runtimeFlags,
    workflowSources: {},
    reporter: createReporter(),
  })
}

/** An agent may use the skill's own script, which must not call another backend than the MCP server does. */
function withBaseUrl(ir: Ir, baseUrl: string): Ir {
  // A user, password or query in the URL may be a secret, and a skill holds none.
  const { origin, pathname } = new URL(baseUrl)
  const endpoints = mapValues(ir.endpoints, ({ server: _server, ...endpoint }) => endpoint)
  return { ...ir, base_url: origin + pathname.replace(/\/$/, ''), endpoints }
}

/** The server runs from the build's own folder where that has the runtime, so that each build reaches the agent. */
function serverEntry(agent: Agent, folders: string[], { url, baseUrl, runtimeFlags }: Installation): ServerEntry {
  if (url) return agent.remote(url)
  const runtimes = folders.map((dir) => path.resolve(dir, RUNTIME_PATH))
  const runtime = runtimes.find((file, at) => at === runtimes.length - 1 || fs.existsSync(file)) as string
  const args = [runtime, '--mcp', ...(baseUrl ? ['--base-url', baseUrl] : []), ...runtimeFlags]
  return { ...agent.local, command: 'node', args }
}
