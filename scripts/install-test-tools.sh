#!/bin/sh
# Installs the programs that the tests and linters need, where they are missing.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }
has_browser() { [ -n "${ENDPOINTS_CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome; }
PATH="$PATH:/usr/sbin"

packages=""
# Ubuntu's chromium is a snap, which Playwright cannot drive; there Playwright's own build is used.
has_browser || ! grep -qs '^ID=debian' /etc/os-release || packages="$packages chromium"
has git || packages="$packages git"
has pdftotext || packages="$packages poppler-utils"
has npx || packages="$packages npm"
has shellcheck || packages="$packages shellcheck"
has nginx || packages="$packages nginx-light"
has soffice || packages="$packages libreoffice-calc libreoffice-writer"
# Word files are set in Arial; LibreOffice lays them out as Word does only with a font of the same widths.
fc-list 2>/dev/null | grep -q -e Arial -e "Liberation Sans" || ! has apt-get || packages="$packages fonts-liberation"

if [ -n "$packages" ] && has apt-get; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    # shellcheck disable=SC2086  # one word per package
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages >/dev/null
elif [ -n "$packages" ] && has brew; then
    has pdftotext || brew install poppler
    has npx || brew install node
    has shellcheck || brew install shellcheck
    has nginx || brew install nginx
    has soffice || brew install --cask libreoffice
elif [ -n "$packages" ]; then
    echo "Install these with your package manager, or the tests that drive them will fail:$packages" >&2
fi

has_browser || .venv/bin/playwright install --with-deps chromium
