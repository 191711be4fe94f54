import fs from 'node:fs'
import path from 'node:path'
import { CallError, type McpServer } from '@x-cli/ir'
import { readInstallation } from '../skill-folder/installation.js'

const ROOT_FILES = ['package.json', ...['ts', 'mts', 'js', 'mjs'].map((extension) => `x-cli.config.${extension}`)]

/**
 * A server starts in the project's root, as it did in the build. A skill holds no absolute path, so that is the nearest
 * project above the build which has the paths that the server names, or else this process's own folder.
 */
export function withWorkingFolder(server: McpServer, skillDir: string | undefined): McpServer {
  if ('url' in server) return server
  const { project_paths: paths = [], cwd = '.' } = server
  const built = skillDir && (readInstallation(skillDir)?.source ?? skillDir)
  const has = (folder: string, file: string): boolean => fs.existsSync(path.resolve(folder, file))
  const projects = (built ? listParents(path.resolve(built)) : []).filter((folder) =>
    ROOT_FILES.some((file) => has(folder, file)),
  )
  const root = [...projects, process.cwd()].find((folder) => paths.every((file) => has(folder, file)))
  if (root) return { ...server, cwd: path.resolve(root, cwd) }
  throw new CallError(
    'COMMAND_NOT_FOUND',
    `The MCP server needs the project's ${paths.join(', ')}. Keep the skill within its project, or start it in the project's folder.`,
  )
}

function listParents(folder: string): string[] {
  const parent = path.dirname(folder)
  return parent === folder ? [] : [parent, ...listParents(parent)]
}
