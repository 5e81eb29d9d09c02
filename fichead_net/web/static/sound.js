// A phone sounds only when the table wants its player, so that no one learns to ignore it.

import { kept, the } from "./dom.js";

const NOTES = [659, 880]; // Hz
const BEAT = 0.13; // seconds

/** A browser allows one only after a tap. @type {AudioContext | undefined} */
let audio;

export function call() {
  if (kept.muted || !audio) return;
  navigator.vibrate?.(120);
  for (const [beat, frequency] of NOTES.entries()) {
    const at = audio.currentTime + beat * BEAT;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.2, at, 0.005).setTargetAtTime(0, at + BEAT / 2, 0.06);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 4 * BEAT);
  }
}

function showSwitch() {
  the("#sound").setAttribute("aria-pressed", String(!kept.muted));
}

showSwitch();
the("#sound").addEventListener("click", () => {
  kept.muted = kept.muted ? "" : "yes";
  showSwitch();
});
document.addEventListener("click", () => {
  if (audio?.state === "running") return;
  audio?.close(); // after an iPhone has been locked, the old one may stay silent
  audio = new AudioContext();
});
