// The licences of the libraries that a bundle holds, which must travel with it.
import fs from 'node:fs'
import path from 'node:path'

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/

export function licencesOf(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((output) => Object.keys(output.inputs)),
  )
  const folders = new Set(inputs.flatMap((input) => input.match(PACKAGE_FOLDER) ?? []))
  const notices = [...folders]
    .filter((folder) => fs.existsSync(path.join(folder, 'package.json')))
    .map((folder) => {
      const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'))
      const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
      const text = file ? fs.readFileSync(path.join(folder, file), 'utf8').trim().replaceAll('\r', '') : ''
      return { title: `${name} ${version} (${license})`, text }
    })
  const titlesByText = new Map()
  for (const { title, text } of notices.sort((one, other) => (one.title < other.title ? -1 : 1))) {
    titlesByText.set(text, [...(titlesByText.get(text) ?? []), title])
  }
  return [...titlesByText].map(([text, titles]) => `${titles.join('\n')}\n\n${text}\n`).join(`\n${'-'.repeat(80)}\n\n`)
}
