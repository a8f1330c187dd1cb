// Browser storage throws when it is blocked or full. The lab then works on without it.

type Area = 'localStorage' | 'sessionStorage';

export function recall(area: Area, key: string): string | null {
  try {
    return window[area].getItem(`oneshadow.${key}`);
  } catch {
    return null;
  }
}

export function remember(area: Area, key: string, value: string): void {
  try {
    // If the new value does not fit, the old one must not be taken for it.
    window[area].removeItem(`oneshadow.${key}`);
    window[area].setItem(`oneshadow.${key}`, value);
  } catch {
    // It is only not remembered.
  }
}
