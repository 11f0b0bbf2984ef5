; Installs for one user, so no administrator is needed. package.py defines VERSION, SOURCE, ICON and OUT.
Unicode true
; NSIS for Windows makes only 32-bit installers, which serve. Wine without its 32-bit half needs this.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 64
!include MUI2.nsh
!include FileFunc.nsh
!include WinVer.nsh
!include x64.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tengxie"
!define CLASSES "Software\Classes"
Name "$(Name)"
BrandingText "Tengxie ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Tengxie"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation ; an upgrade goes where the last one is

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Tengxie.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; Windows' own language chooses between them.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
LangString Name ${LANG_ENGLISH} "Tengxie"
LangString Name ${LANG_SIMPCHINESE} "誊写 Tengxie"
LangString CloseFirst ${LANG_ENGLISH} "Tengxie is open. Save your work and close it, then press Retry."
LangString CloseFirst ${LANG_SIMPCHINESE} "誊写还开着。请先保存并关闭它，再点“重试”。"
LangString TooOld ${LANG_ENGLISH} "Tengxie needs 64-bit Windows 10 (version 1809 or later) or Windows 11."
LangString TooOld ${LANG_SIMPCHINESE} "誊写需要 64 位的 Windows 10（1809 版或更新）或 Windows 11。"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "誊写 Tengxie"
VIAddVersionKey /LANG=0 FileDescription "誊写 Tengxie Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT licence"

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} 17763 ; version 1809, the oldest on which Qt starts
    MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

; Only what we put there: people keep documents in the oddest places.
!macro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\Tengxie.exe"
    ${Do}
      ClearErrors
      Delete "$INSTDIR\Tengxie.exe" ; fails while it runs
      ${IfNot} ${Errors}
        ${Break}
      ${EndIf}
      MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(CloseFirst)" /SD IDCANCEL IDRETRY +2
      Abort
    ${Loop}
  ${EndIf}
  ${If} ${FileExists} "$INSTDIR\_internal\tengxie\models"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "$INSTDIR\tengxie-cli.exe"
  Delete "$INSTDIR\NOTICES.txt"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\誊写 Tengxie.lnk" "$INSTDIR\Tengxie.exe"
  CreateShortcut "$DESKTOP\誊写 Tengxie.lnk" "$INSTDIR\Tengxie.exe"

  WriteRegStr HKCU "${CLASSES}\.tengxie" "" "Tengxie.Document"
  WriteRegStr HKCU "${CLASSES}\Tengxie.Document" "" "誊写文档 Tengxie document"
  WriteRegStr HKCU "${CLASSES}\Tengxie.Document\DefaultIcon" "" "$INSTDIR\Tengxie.exe,0"
  WriteRegStr HKCU "${CLASSES}\Tengxie.Document\shell\open\command" "" '"$INSTDIR\Tengxie.exe" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "誊写 Tengxie"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\Tengxie.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "Tengxie"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; Learnt handwriting and unsaved work are in $LOCALAPPDATA\Tengxie, and stay.
Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\誊写 Tengxie.lnk"
  Delete "$DESKTOP\誊写 Tengxie.lnk"
  DeleteRegKey HKCU "${CLASSES}\.tengxie"
  DeleteRegKey HKCU "${CLASSES}\Tengxie.Document"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  ${RefreshShellIcons}
SectionEnd
