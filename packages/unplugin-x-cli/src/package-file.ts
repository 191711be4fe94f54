import fs from 'node:fs'
import { cached } from '@x-cli/util'

/** A file of this package. This module lies one folder below the package, in the source as in the bundle. */
export const packageFile = (path: string): URL => new URL(`../${path}`, import.meta.url)

/** Reads one of the runtime's files, which skills carry. */
export const runtimeFile = cached((name: string): Uint8Array => fs.readFileSync(packageFile(`dist/${name}`)))
