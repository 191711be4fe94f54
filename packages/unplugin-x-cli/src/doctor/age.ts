// Whether what the agent gets is as new as its sources.
import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { compile, findConfigFile, RUNTIME_FILES, RUNTIME_PATH, resolveSettings } from '@x-cli/compiler'
import { IR_PATH, type Ir } from '@x-cli/ir'
import { readInstallation, readIr } from '@x-cli/serve'
import { ifPossible } from '@x-cli/util'
import { glob } from 'tinyglobby'
import { runtimeFile } from '../package-file.js'
import { withBaseUrls } from '../setup/installed-copy.js'
import { findSources } from '../setup/project.js'
import { type Finding, ok, warning } from './finding.js'

/** As JSON, whose keys a stored IR has in another order. */
const areSame = (one: Ir, other: Ir): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(one)), JSON.parse(JSON.stringify(other)))

/** The skills that this folder's config file would build now, and the sources that it has beside. */
export interface Project {
  skills: Ir[]
  sources: string[]
}

export async function readProject(root: string): Promise<Project> {
  const { settings } = findConfigFile({}, root) ? await resolveSettings({}, {}, root) : {}
  const skills: Ir[] = []
  for (const options of settings?.skills ?? []) {
    const { ir } = await compile(options, root)
    if (ir) skills.push(ir)
  }
  const found = Object.values(await findSources(root)).flat()
  return { skills, sources: found.length > 0 ? await glob(found, { cwd: root, absolute: true }) : [] }
}

function hasOtherRuntime(dir: string): boolean {
  const entry = path.join(dir, RUNTIME_PATH)
  const isCurrent = (name: string): boolean | undefined =>
    ifPossible(() => fs.readFileSync(path.join(entry, '..', name)).equals(runtimeFile(name)))
  return fs.existsSync(entry) && !RUNTIME_FILES.every(isCurrent)
}

/** A config file tells exactly. Where the options are in the bundler's config, only the files' times can. */
export function buildAge(ir: Ir, dir: string, { skills, sources }: Project): Finding[] {
  const installation = readInstallation(dir)
  // A skill that was handed over has no sources here.
  if (installation && !installation.source) return []
  const builtAt = fs.statSync(path.join(dir, IR_PATH)).mtime
  const fresh = skills.find(({ name }) => name === ir.name)
  const newer = fresh
    ? []
    : sources.filter((file) => fs.statSync(file).mtime > builtAt).map((file) => path.relative('.', file))
  const findings = [
    fresh &&
      !areSame(withBaseUrls(fresh, installation?.baseUrls ?? {}), ir) &&
      'The build differs from what the config and its sources give now. Build again.',
    newer.length > 0 &&
      `${newer.slice(0, 3).join(', ')} changed after the build. If the skill is made from that, build again.`,
    hasOtherRuntime(dir) && 'Another version of x-cli made this build. Build again.',
  ].flatMap((text) => (text ? warning(text) : []))
  return findings.length > 0
    ? findings
    : [ok(`The build is of ${builtAt.toISOString().slice(0, 16).replace('T', ' ')} UTC.`)]
}

export async function copyAge(copy: string): Promise<Finding[]> {
  if (!fs.existsSync(path.join(copy, IR_PATH))) return []
  const installation = readInstallation(copy)
  if (!installation) return [warning(`${copy} does not follow the build. Run x install again.`)]
  const { source, baseUrls } = installation
  if (!source) return []
  if (!fs.existsSync(path.join(source, IR_PATH)))
    return [warning(`${copy} follows ${source}, which is gone. Build, or run x install again.`)]
  const isCurrent = areSame(withBaseUrls(await readIr(source), baseUrls), await readIr(copy))
  return isCurrent ? [] : [warning(`${copy} is older than the build. Run x install again.`)]
}
