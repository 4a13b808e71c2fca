// The build writes `japanese.js`: each text's Japanese, by its English.
declare const JAPANESE: Record<string, string | undefined>;
export default JAPANESE;
