/** One file, or one reply from a URL. */
export const MAX_FILE_BYTES = 200 * 2 ** 20
/** All the files of one document together. */
export const MAX_DOCUMENT_CHARACTERS = 400 * 2 ** 20
export const MAX_DOCUMENT_FILES = 50_000
export const MAX_REMOTE_FILES = 500
/** Objects and lists inside one another, and schemas that are built from one another. */
export const MAX_NESTING = 200
/** How much YAML aliases may add to a file, beyond five times its own size. */
export const MAX_ALIAS_CHARACTERS = 10_000_000
export const MAX_OPERATIONS = 100_000
export const MAX_PATH_CHARACTERS = 4096
/** How much references to paths, operations, parameters and responses may repeat. A schema is never repeated. */
export const MAX_REPEATED_CHARACTERS = 200_000_000
export const FETCH_TIMEOUT_MS = 30_000
export const MODULE_TIMEOUT_MS = 60_000
export const PARALLEL_FETCHES = 8
