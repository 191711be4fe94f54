// The peers, installed once, outside the workspace.
import { execSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const FOLDER = path.join(os.tmpdir(), 'x-cli-bench-peers')
const VERSIONS = {
  '@ivotoby/openapi-mcp-server': '1.16.1',
  'openapi-fetch': '0.17.0',
  'openapi-mcp-generator': '4.0.1',
  'openapi-typescript': '7.13.0',
  typescript: '5.9.3',
}

/** A peer's name with its version, its folder, and the file of its command. */
export function peer(name) {
  if (!Object.entries(VERSIONS).every(([each, version]) => manifestOf(each)?.version === version)) install()
  const [bin] = Object.values(manifestOf(name).bin ?? {})
  const dir = path.join(FOLDER, 'node_modules', name)
  return { name: `${name} ${VERSIONS[name]}`, dir, bin: bin && path.join(dir, bin) }
}

function manifestOf(name) {
  const file = path.join(FOLDER, 'node_modules', name, 'package.json')
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined
}

function install() {
  console.error(`Installing the peers in ${FOLDER}`)
  fs.mkdirSync(FOLDER, { recursive: true })
  fs.writeFileSync(path.join(FOLDER, 'package.json'), JSON.stringify({ private: true, dependencies: VERSIONS }))
  execSync('npm install --prefix . --ignore-scripts --no-audit --no-fund', { cwd: FOLDER, stdio: ['ignore', 2, 2] })
}
