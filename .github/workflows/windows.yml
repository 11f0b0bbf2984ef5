name: Windows

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  installer:
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: choco install nsis --yes --no-progress
      - run: python installer/build.py
      - name: Install under a Chinese name, and use the installed programs
        shell: pwsh
        run: |
          $installer = (Get-Item dist/Tengxie-Setup-*.exe).FullName
          Start-Process $installer -ArgumentList '/S', '/D=C:\软件\誊写' -Wait
          work/freezing/Scripts/python.exe installer/smoke_test.py 'C:\软件\誊写\tengxie-cli.exe'
          if ($LASTEXITCODE) { exit 1 }
          $window = Start-Process 'C:\软件\誊写\Tengxie.exe' -ArgumentList assets/samples/iou.jpg -PassThru
          Start-Sleep 20
          # Its autosave shows that the page was read.
          $drafts = Get-ChildItem "$env:LOCALAPPDATA\Tengxie\Tengxie\unsaved\*\*.json"
          if (-not ($drafts | Select-String '"unread":false')) { exit 1 }
          Stop-Process $window
      - uses: actions/upload-artifact@v4
        with:
          name: Tengxie
          path: dist/Tengxie-*
