export const isUrl = (location: string): boolean => /^https?:\/\//i.test(location)

export const isModuleFile = (file: string): boolean => !isUrl(file) && /\.[cm]?[jt]sx?$/i.test(file)

export const isGraphqlFile = (location: string): boolean => /[./](graphqls?|gql)\/?$/i.test(location)

/** A file that a description may refer to for its text. */
export const isProseFile = (file: string): boolean => /\.(md|markdown|txt)$/i.test(file)

/** Whether to read it as JSON. Anything else is YAML, which a file named `.json` sometimes is. */
export const looksLikeJson = (file: string, text: string): boolean =>
  /\.jsonc?$/i.test(file) ? /^\s*[{[/]/.test(text) : !/\.ya?ml$/i.test(file) && /^\s*\{\s*"/.test(text)
