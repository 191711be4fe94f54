/** A file of this package. This module lies one folder below the package, in the source as in the bundle. */
export const packageFile = (path: string): URL => new URL(`../${path}`, import.meta.url)
