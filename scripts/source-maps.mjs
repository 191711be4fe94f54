import fs from 'node:fs'

/** A map helps a stack trace through our own code. For a file of libraries or data alone it would be dead weight. */
export function dropForeignMaps({ metafile }) {
  for (const [file, { inputs }] of Object.entries(metafile.outputs)) {
    if (!file.endsWith('.js') || Object.keys(inputs).some((input) => input.startsWith('packages/'))) continue
    fs.rmSync(`${file}.map`)
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/^\/\/# sourceMappingURL=.*\n$(?!\n)/m, ''))
  }
}
