// The copy of a skill that an agent reads, and how it follows each build.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { emitFormat, type OutputFile, type Problem, type SkillState, writeOutput } from '@x-cli/compiler'
import type { Ir } from '@x-cli/ir'
import { INSTALLATION_PATH, type Installation, readInstallation, stateFolder } from '@x-cli/serve'
import { mapValues, messageOf, own } from '@x-cli/util'
import { runtimeFile } from '../package-file.js'
import { AGENTS, type Agent } from './agents.js'

/** Made from the IR, so that any format's folder can be installed, and nothing of the user's, such as auth.yaml, is copied. */
export function installedFiles(
  ir: Ir,
  description: string | undefined,
  installation: Installation,
  runtime: (name: string) => Uint8Array,
): OutputFile[] {
  const files = emitFormat('anthropic', withBaseUrls(ir, installation.baseUrls), {
    options: { description },
    runtime,
    workflowSources: {},
    // The build has shown these warnings already, and a real reporter would put a YAML parser into install.mjs.
    reporter: { error() {}, warn() {} },
  })
  return [...files, { path: INSTALLATION_PATH, content: `${JSON.stringify(installation, null, 2)}\n` }]
}

/** An agent may use the skill's own script, which must not call another backend than the MCP server does. */
export function withBaseUrls(ir: Ir, urls: Installation['baseUrls']): Ir {
  if (Object.keys(urls).length === 0) return ir
  const moved = (endpoints: Ir['endpoints']): Ir['endpoints'] =>
    mapValues(endpoints, (endpoint) => (own(urls, endpoint.api ?? '') ? { ...endpoint, server: undefined } : endpoint))
  return {
    ...ir,
    base_url: own(urls, '') ?? ir.base_url,
    endpoints: moved(ir.endpoints),
    workflow_only: ir.workflow_only && moved(ir.workflow_only),
    apis: ir.apis && mapValues(ir.apis, (api, name) => ({ ...api, base_url: own(urls, name) ?? api.base_url })),
  }
}

/** A build may empty its own folder, so the copies outside its project are listed in the user's state, a file for each. */
const listFolder = (): string => path.join(stateFolder(), 'installs')

export function rememberCopy(dir: string): void {
  fs.mkdirSync(listFolder(), { recursive: true, mode: 0o700 })
  fs.writeFileSync(path.join(listFolder(), createHash('sha256').update(dir).digest('hex').slice(0, 16)), dir)
}

function rememberedCopies(): string[] {
  const names = fs.existsSync(listFolder()) ? fs.readdirSync(listFolder()) : []
  return names.map((name) => fs.readFileSync(path.join(listFolder(), name), 'utf8'))
}

const isSameFolder = (one: string, other: string): boolean =>
  [one, other].every((dir) => fs.existsSync(dir)) && fs.realpathSync.native(one) === fs.realpathSync.native(other)

/** Brings the copies of what a build wrote up to date. One that cannot be written is no reason to fail the build. */
export function refreshCopies(skills: SkillState[], root: string): Problem[] {
  const problems: Problem[] = []
  const attempt = (work: () => void): void => {
    try {
      work()
    } catch (error) {
      const message = `An installed copy of the skill was not updated. ${messageOf(error)}`
      problems.push({ severity: 'warning', code: 'install-not-updated', message })
    }
  }
  for (const { ir, options, folders } of skills) {
    const copies = new Set(
      Object.values<Agent>(AGENTS).flatMap(({ project }) => (project ? path.join(root, project.skills, ir.name) : [])),
    )
    attempt(() => {
      for (const dir of rememberedCopies()) if (path.basename(dir) === ir.name) copies.add(dir)
    })
    for (const dir of copies) {
      attempt(() => {
        const installation = readInstallation(dir)
        const source = installation?.source
        if (source && Object.values(folders).some((folder) => isSameFolder(folder, source)))
          writeOutput(dir, installedFiles(ir, options.description, installation, runtimeFile))
      })
    }
  }
  return problems
}
