// A git URL installs the root package, so it must hold what the plugin's own package does, at the same paths.
import fs from 'node:fs'
import './build.mjs'

for (const folder of ['schemas', 'skills']) {
  fs.rmSync(folder, { recursive: true, force: true })
  fs.cpSync(`packages/unplugin-x-cli/${folder}`, folder, { recursive: true })
}
