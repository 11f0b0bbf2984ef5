<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Tengxie</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>Recent documents</source>
        <translation>最近的文档</translation>
    </message>
    <message>
        <source>E&amp;xport</source>
        <translation>导出(&amp;X)</translation>
    </message>
    <message>
        <source>Start another paper</source>
        <translation>誊写另一份</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Paste a picture</source>
        <translation>粘贴图片</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Print</source>
        <translation>打印</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Next thing to check</source>
        <translation>下一处</translation>
    </message>
    <message>
        <source>Add a box</source>
        <translation>加框</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>拆开</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Larger</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Smaller</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Turn</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Turn the other way</source>
        <translation>反向旋转</translation>
    </message>
    <message>
        <source>Adjust the sheet's corners</source>
        <translation>调整纸的四角</translation>
    </message>
    <message>
        <source>Read only a part</source>
        <translation>只认一部分</translation>
    </message>
    <message>
        <source>Read the whole page</source>
        <translation>认整页</translation>
    </message>
    <message>
        <source>Read this page again</source>
        <translation>重新认这一页</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>Move this page up</source>
        <translation>把这一页往前移</translation>
    </message>
    <message>
        <source>Move this page down</source>
        <translation>把这一页往后移</translation>
    </message>
    <message>
        <source>Remove this page</source>
        <translation>去掉这一页</translation>
    </message>
    <message>
        <source>Copy all the text</source>
        <translation>复制全部文字</translation>
    </message>
    <message>
        <source>Word document</source>
        <translation>Word 文档</translation>
    </message>
    <message>
        <source>Typed PDF</source>
        <translation>排好版的 PDF</translation>
    </message>
    <message>
        <source>Searchable PDF of the pictures</source>
        <translation>可搜索的原图 PDF</translation>
    </message>
    <message>
        <source>Excel table</source>
        <translation>Excel 表格</translation>
    </message>
    <message>
        <source>Plain text</source>
        <translation>纯文本</translation>
    </message>
    <message>
        <source>JSON, for programs</source>
        <translation>JSON（供程序使用）</translation>
    </message>
    <message>
        <source>User's guide</source>
        <translation>使用说明</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>修改(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Page</source>
        <translation>页面(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Line boxes</source>
        <translation>按行选</translation>
    </message>
    <message>
        <source>The writing runs downwards</source>
        <translation>字是竖着写的</translation>
    </message>
    <message>
        <source>1  Open</source>
        <translation>1  打开</translation>
    </message>
    <message>
        <source>3  Export</source>
        <translation>3  导出</translation>
    </message>
    <message>
        <source>2  Check</source>
        <translation>2  校对</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Carry on reading</source>
        <translation>接着认</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>2  Check ({0} left)</source>
        <translation>2  校对（还剩 {0} 处）</translation>
    </message>
    <message>
        <source>Pages not read yet: {0}.</source>
        <translation>还有 {0} 页没有认。</translation>
    </message>
    <message>
        <source>Reading page {0} of {1}…</source>
        <translation>正在认第 {0} 页，共 {1} 页…</translation>
    </message>
    <message>
        <source>Tengxie</source>
        <translation>誊写</translation>
    </message>
    <message>
        <source>Don't save</source>
        <translation>不保存</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>… and {count} more.</source>
        <translation>……另有 {count} 条。</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Drag the four corners onto the corners of the paper.</source>
        <translation>请把四个小方块拖到纸的四个角上。</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>好了</translation>
    </message>
    <message>
        <source>Drag a box around the part that you want read.</source>
        <translation>请按住鼠标，框出要认的那一部分。</translation>
    </message>
    <message>
        <source>There is work from last time that was not saved.</source>
        <translation>上次有一份没来得及保存。</translation>
    </message>
    <message>
        <source>Open it</source>
        <translation>打开看看</translation>
    </message>
    <message>
        <source>Tengxie did not close properly last time. Your work is back.</source>
        <translation>上次誊写没有正常关闭，已经帮您找回了当时的内容。</translation>
    </message>
    <message>
        <source>Something went wrong, and that step was not done. Your work is still here.</source>
        <translation>出了点问题，刚才那一步没有做成。您改过的内容都还在。</translation>
    </message>
    <message>
        <source>Type the signatures</source>
        <translation>签名打成文字</translation>
    </message>
    <message>
        <source>Leave blanks to sign again</source>
        <translation>签名处留空，以便重签</translation>
    </message>
    <message>
        <source>Keep signatures and seals as pictures</source>
        <translation>签名和印章保留原样</translation>
    </message>
    <message>
        <source>All the text is copied. Paste it wherever you need it.</source>
        <translation>全部文字已复制，可以粘贴到别处了。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Saved as {0}.</source>
        <translation>已保存为 {0}。</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页</translation>
    </message>
    <message>
        <source>Small text</source>
        <translation>小字</translation>
    </message>
    <message>
        <source>Normal text</source>
        <translation>正常字号</translation>
    </message>
    <message>
        <source>Large text</source>
        <translation>大字</translation>
    </message>
    <message>
        <source>Very large text</source>
        <translation>特大字</translation>
    </message>
    <message>
        <source>Check them first</source>
        <translation>先去校对</translation>
    </message>
    <message>
        <source>Printing…</source>
        <translation>正在打印…</translation>
    </message>
    <message>
        <source>Page {0} of {1}</source>
        <translation>第 {0} 页，共 {1} 页</translation>
    </message>
    <message>
        <source>Type the right text</source>
        <translation>输入正确的字</translation>
    </message>
    <message>
        <source>Possible mistakes</source>
        <translation>可能有错的地方</translation>
    </message>
    <message>
        <source>Type new text for what is selected, or confirm it.</source>
        <translation>可以输入新的文字替换选中的部分，也可以确认它没错。</translation>
    </message>
    <message>
        <source>Press “Check” to go through the places that need a look, or click any character.</source>
        <translation>点“校对”，逐处查看要留意的地方；也可以直接点任何一个字。</translation>
    </message>
    <message>
        <source>✓ Nothing is left to check. You can print or export.</source>
        <translation>✓ 都校对完了，可以打印或导出。</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>This ink is left out of the text.</source>
        <translation>这处笔迹没有写进正文。</translation>
    </message>
    <message>
        <source>Click a character to change it</source>
        <translation>点一个字就可以修改</translation>
    </message>
    <message>
        <source>Change it</source>
        <translation>改成这样</translation>
    </message>
    <message>
        <source>✓ It is right</source>
        <translation>✓ 没错</translation>
    </message>
    <message>
        <source>This box is read as “{0}”.</source>
        <translation>这个框认成了“{0}”。</translation>
    </message>
    <message>
        <source>Hand&amp;writing</source>
        <translation>笔迹(&amp;W)</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>忘掉</translation>
    </message>
    <message>
        <source>Whose handwriting is this?</source>
        <translation>这是谁写的字？</translation>
    </message>
    <message>
        <source>Remember this handwriting as…</source>
        <translation>记住这个人的笔迹…</translation>
    </message>
    <message>
        <source>Written by {0}</source>
        <translation>是{0}写的</translation>
    </message>
    <message>
        <source>Forget the handwriting of {0}?</source>
        <translation>要忘掉{0}的笔迹吗？</translation>
    </message>
    <message>
        <source>Change them too</source>
        <translation>一起改</translation>
    </message>
    <message>
        <source>Leave them</source>
        <translation>不用</translation>
    </message>
    <message>
        <source>These look the same. Are they “{0}” too?</source>
        <translation>这几个字写得很像，也是“{0}”吗？</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文字</translation>
    </message>
    <message>
        <source>Not read yet.</source>
        <translation>还没有认。</translation>
    </message>
    <message>
        <source>No text was found on this page.</source>
        <translation>这一页没有找到文字。</translation>
    </message>
    <message>
        <source>Is this character “{0}”?</source>
        <translation>这个字是“{0}”吗？</translation>
    </message>
    <message>
        <source>This ink was left out of the text. Is that right?</source>
        <translation>这处笔迹没有写进正文，对吗？</translation>
    </message>
    <message>
        <source>Check this amount against the picture: {0}</source>
        <translation>请对照图片核对金额：{0}</translation>
    </message>
    <message>
        <source>Check this date against the picture: {0}</source>
        <translation>请对照图片核对日期：{0}</translation>
    </message>
    <message>
        <source>Check this name against the picture: {0}</source>
        <translation>请对照图片核对姓名：{0}</translation>
    </message>
    <message>
        <source>The amount in words and the figure differ: {0}</source>
        <translation>大写和小写金额不一致：{0}</translation>
    </message>
    <message>
        <source>This is not a proper amount: {0}</source>
        <translation>这个金额写法不对：{0}</translation>
    </message>
    <message>
        <source>There is no such date: {0}</source>
        <translation>没有这个日期：{0}</translation>
    </message>
    <message>
        <source>The period ends before it starts: {0}</source>
        <translation>结束日期早于开始日期：{0}</translation>
    </message>
    <message>
        <source>This ID number has a wrong or missing digit: {0}</source>
        <translation>身份证号有错字或漏字：{0}</translation>
    </message>
    <message>
        <source>This phone number has too many or too few digits: {0}</source>
        <translation>电话号码的位数不对：{0}</translation>
    </message>
    <message>
        <source>These may be one name, read in two ways: {0}</source>
        <translation>可能是同一个名字认成了两样：{0}</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Save this work so that you can open it again?</source>
        <translation>要保存这一份，方便以后再打开吗？</translation>
    </message>
    <message>
        <source>Photos, scans and documents</source>
        <translation>照片、扫描件和誊写文档</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>{name} is locked. Type its password:</source>
        <translation>{name} 有密码，请输入：</translation>
    </message>
    <message>
        <source>Tengxie document</source>
        <translation>誊写文档</translation>
    </message>
    <message>
        <source>Pasted picture</source>
        <translation>粘贴的图片</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>Try a sample</source>
        <translation>用样张试一试</translation>
    </message>
    <message>
        <source>Recent:</source>
        <translation>最近：</translation>
    </message>
    <message>
        <source>{name} cannot be opened ({cause}). Check that it is still there.</source>
        <translation>打不开 {name}（{cause}）。请看看文件是否还在原处。</translation>
    </message>
    <message>
        <source>{name} is not a picture that can be read. Choose a photo, a scan or a PDF.</source>
        <translation>{name} 不是能打开的图片。请选择照片、扫描件或 PDF。</translation>
    </message>
    <message>
        <source>{name} is empty, damaged or cut short. Copy it or take the photo again.</source>
        <translation>{name} 是空的、已损坏或不完整。请重新复制，或者重拍一张。</translation>
    </message>
    <message>
        <source>{name} has more than {limit} million pixels. Scan it at a lower resolution.</source>
        <translation>{name} 太大了，超过 {limit} 百万像素。请用低一些的分辨率扫描。</translation>
    </message>
    <message>
        <source>{name} has marks for more than {limit} characters. Photograph a part of it.</source>
        <translation>{name} 上的痕迹超过了 {limit} 个字的量。请只拍其中一部分。</translation>
    </message>
    <message>
        <source>{name} holds more than {limit} MB. Split it into parts.</source>
        <translation>{name} 的内容超过 {limit} MB。请分成几份。</translation>
    </message>
    <message>
        <source>{name} has more than {limit} pages. Split it into parts.</source>
        <translation>{name} 超过 {limit} 页。请分成几份。</translation>
    </message>
    <message>
        <source>{name} is locked. It needs the right password.</source>
        <translation>{name} 有密码，需要正确的密码才能打开。</translation>
    </message>
    <message>
        <source>{name} is damaged and cannot be opened. Use another copy of it.</source>
        <translation>{name} 已损坏，打不开。请换一份试试。</translation>
    </message>
    <message>
        <source>{name} was saved by a newer Tengxie. Update the program to open it.</source>
        <translation>{name} 是新版誊写保存的。请先升级誊写。</translation>
    </message>
    <message>
        <source>The font for printing lacks {name}. Export to Word and print from there.</source>
        <translation>打印用的字体里没有 {name}。请导出成 Word 文档再打印。</translation>
    </message>
    <message>
        <source>{name} holds no pictures.</source>
        <translation>{name} 里没有图片。</translation>
    </message>
    <message>
        <source>The model {name} is missing, damaged or too new. Install Tengxie again.</source>
        <translation>认字用的文件 {name} 丢失、损坏或版本太新。请重新安装誊写。</translation>
    </message>
    <message>
        <source>{name} could not be written ({cause}). Choose another place.</source>
        <translation>没能保存 {name}（{cause}）。请换一个位置。</translation>
    </message>
    <message>
        <source>The printer {name} did not answer. Check that it is connected and switched on.</source>
        <translation>打印机 {name} 没有反应。请检查是否接好、是否开机。</translation>
    </message>
    <message>
        <source>{name} is one of the files being read. Choose another name.</source>
        <translation>{name} 是正在认的原文件，不能覆盖。请换一个名字。</translation>
    </message>
    <message>
        <source>Add a note</source>
        <translation>添加纸币</translation>
    </message>
    <message>
        <source>Banknote table as CSV</source>
        <translation>纸币清单（CSV）</translation>
    </message>
    <message>
        <source>Banknote table as JSON</source>
        <translation>纸币清单（JSON）</translation>
    </message>
    <message>
        <source>Banknote table for Excel</source>
        <translation>纸币清单（Excel）</translation>
    </message>
    <message>
        <source>Banknotes</source>
        <translation>纸币</translation>
    </message>
    <message>
        <source>Check the serial</source>
        <translation>请核对冠字号</translation>
    </message>
    <message>
        <source>Check the value</source>
        <translation>请核对面值</translation>
    </message>
    <message>
        <source>Choose a folder that has a folder of pictures for each character</source>
        <translation>请选择一个文件夹，其中每个字各有一个放图片的文件夹</translation>
    </message>
    <message>
        <source>Choose the value</source>
        <translation>选择面值</translation>
    </message>
    <message>
        <source>Doubtful values not checked yet: {0}.</source>
        <translation>还有 {0} 个拿不准的面值没有核对。</translation>
    </message>
    <message>
        <source>Drag a box around the note that was missed.</source>
        <translation>请拖一个框，圈住漏掉的纸币。</translation>
    </message>
    <message>
        <source>Every picture is labelled “{name}”. Training needs at least two different labels.</source>
        <translation>所有图片都标为“{name}”。训练至少需要两个不同的字。</translation>
    </message>
    <message>
        <source>Files that are still waiting to be opened will be left out.</source>
        <translation>还在等待打开的文件不会包含在内。</translation>
    </message>
    <message>
        <source>Learning the characters…</source>
        <translation>正在学习这些字…</translation>
    </message>
    <message>
        <source>Back of another?</source>
        <translation>可能是已计入纸币的背面</translation>
    </message>
    <message>
        <source>No Renminbi note was recognised in {0}. If there is one, use “Add a note”.</source>
        <translation>在 {0} 中没有认出人民币。如果有，请用“添加纸币”。</translation>
    </message>
    <message>
        <source>No text was found in {0}. If it has some, draw a box around it with “Add a box”.</source>
        <translation>在 {0} 中没有找到文字。如果有字，请用“加框”把它圈出来。</translation>
    </message>
    <message>
        <source>Not counted</source>
        <translation>未计入</translation>
    </message>
    <message>
        <source>Not recognised</source>
        <translation>未识别</translation>
    </message>
    <message>
        <source>Notes: {0}</source>
        <translation>共 {0} 张</translation>
    </message>
    <message>
        <source>Nothing could be read here. Type it if you can.</source>
        <translation>这里看不清。如果您认得，请输入。</translation>
    </message>
    <message>
        <source>One against one takes at most {limit} labels, not {name}. Use one against the rest.</source>
        <translation>“一对一”最多支持 {limit} 个类别，现在有 {name} 个。请改用“一对其余”。</translation>
    </message>
    <message>
        <source>Pages are now read with the help of {0}.</source>
        <translation>以后认字时会参考 {0}。</translation>
    </message>
    <message>
        <source>Read the same parts on every page</source>
        <translation>每一页都只认这些部分</translation>
    </message>
    <message>
        <source>Reading the pictures…</source>
        <translation>正在读取图片…</translation>
    </message>
    <message>
        <source>Remarks</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Remove this note</source>
        <translation>去掉这张</translation>
    </message>
    <message>
        <source>Rows to look at: {0}</source>
        <translation>{0} 行需要留意</translation>
    </message>
    <message>
        <source>Saved in {0}.</source>
        <translation>已保存到 {0}。</translation>
    </message>
    <message>
        <source>Serial number</source>
        <translation>冠字号</translation>
    </message>
    <message>
        <source>Some values in the table still need checking.</source>
        <translation>表中还有面值需要核对。</translation>
    </message>
    <message>
        <source>Stop using the trained model</source>
        <translation>不再使用训练的模型</translation>
    </message>
    <message>
        <source>Serial repeated</source>
        <translation>冠字号重复</translation>
    </message>
    <message>
        <source>Serial unreadable</source>
        <translation>冠字号看不清</translation>
    </message>
    <message>
        <source>There is too little memory for {name}. Close other programs and try again.</source>
        <translation>内存不够，无法处理 {name}。请关闭其他程序后再试。</translation>
    </message>
    <message>
        <source>This picture shows banknotes</source>
        <translation>这张图片是纸币</translation>
    </message>
    <message>
        <source>Total: ¥{0}  ({1})</source>
        <translation>合计：¥{0}（{1}）</translation>
    </message>
    <message>
        <source>Train on my own characters…</source>
        <translation>用自己的字训练…</translation>
    </message>
    <message>
        <source>Trained model</source>
        <translation>训练的模型</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Use a trained model…</source>
        <translation>使用训练的模型…</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>面值</translation>
    </message>
    <message>
        <source>series {0}, back</source>
        <translation>第{0}套 背面</translation>
    </message>
    <message>
        <source>series {0}, front</source>
        <translation>第{0}套 正面</translation>
    </message>
    <message>
        <source>{0} jiao</source>
        <translation>{0}角</translation>
    </message>
    <message>
        <source>{0} yuan</source>
        <translation>{0}元</translation>
    </message>
    <message>
        <source>{name} could not be dealt with, through a fault in Tengxie ({cause}). Try another copy of it.</source>
        <translation>誊写自身出了问题（{cause}），无法处理 {name}。请换一份再试。</translation>
    </message>
    <message>
        <source>{name} has more than {limit} pictures. Use fewer of each character.</source>
        <translation>{name} 的图片超过 {limit} 张。请减少每个字的图片。</translation>
    </message>
    <message>
        <source>{name} has too few pictures of {labels} for this study.</source>
        <translation>{name} 中 {labels} 的图片太少，无法做这项实验。</translation>
    </message>
    <message>
        <source>{name} holds no labelled characters. Put the pictures of each character in a folder named after it.</source>
        <translation>{name} 中没有标好的字。请把每个字的图片放进以该字命名的文件夹。</translation>
    </message>
    <message>
        <source>{name} is blank, and was left out.</source>
        <translation>{name} 是空白的，已跳过。</translation>
    </message>
    <message>
        <source>✓ The value is right</source>
        <translation>✓ 面值没错</translation>
    </message>
    <message>
        <source>{name} shows thousands of specks and no lines of writing. Photograph the paper alone.</source>
        <translation>{name} 里只有成千上万的斑点，没有成行的字。请只拍那张纸。</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在处理…</translation>
    </message>
    <message>
        <source>These signatures are left blank: {0}.</source>
        <translation>这些签名留空了：{0}。</translation>
    </message>
    <message>
        <source>These signatures are kept as pictures: {0}.</source>
        <translation>这些签名保留成了图片：{0}。</translation>
    </message>
    <message>
        <source>{name} is there already. Replace it?</source>
        <translation>已经有 {name} 了。要替换它吗？</translation>
    </message>
    <message>
        <source>{name} holds a picture, saved work or data that would be lost. Choose another name.</source>
        <translation>{name} 里是图片、保存的文档或数据，覆盖了就找不回来。请换一个名字。</translation>
    </message>
    <message>
        <source>{name} has the wrong ending for what would be written. End its name in {endings}.</source>
        <translation>{name} 的扩展名和要写的内容不符。文件名请以 {endings} 结尾。</translation>
    </message>
    <message>
        <source>{name} is open in another program. Close it in Word, Excel or WPS, and try again.</source>
        <translation>{name} 正被别的程序打开着。请先在 Word、Excel 或 WPS 里关掉它，再试一次。</translation>
    </message>
    <message>
        <source>{name} is open in another program, so the result was saved beside it as “{kept}”. Close it in Word, Excel or WPS before saving over it.</source>
        <translation>{name} 正被别的程序打开着，所以结果存在了它旁边，名叫“{kept}”。要覆盖它，请先在 Word、Excel 或 WPS 里关掉它。</translation>
    </message>
    <message>
        <source>Download the large language model (412 MB)</source>
        <translation>下载大语言模型（412 MB）</translation>
    </message>
    <message>
        <source>Tengxie makes fewer errors with a large language model. It is downloaded once from Hugging Face (412 MB). Your papers never leave this computer.</source>
        <translation>装上大语言模型，错字会更少。只需从 Hugging Face 下载一次（412 MB），您的文件不会离开这台电脑。</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Downloading the large language model…</source>
        <translation>正在下载大语言模型…</translation>
    </message>
    <message>
        <source>From now on, pages are read with the large language model.</source>
        <translation>大语言模型已装好，以后识别时会用上它。</translation>
    </message>
    <message>
        <source>Characters learnt from {0}: {1} ({2}).</source>
        <translation>已学会{0}写的 {1} 个字（{2}）。</translation>
    </message>
    <message>
        <source>Pages that you have not checked are read again with them.</source>
        <translation>还没校对的页面会照此重新认。</translation>
    </message>
    <message>
        <source>What you check from now on is learnt as written by {0}.</source>
        <translation>从现在起，您校对过的字都会记作{0}的笔迹。</translation>
    </message>
    <message>
        <source>The large language model {name} is damaged. Delete it, or fetch it again.</source>
        <translation>大语言模型 {name} 已损坏。请删除它，或重新下载。</translation>
    </message>
    <message>
        <source>The language model could not be downloaded from {name} ({cause}). Try again later.</source>
        <translation>无法从 {name} 下载大语言模型（{cause}）。请稍后再试。</translation>
    </message>
    <message>
        <source>{name} is cut short, or is not the published file. Download it again.</source>
        <translation>{name} 不完整，或不是官方发布的文件。请重新下载。</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>再试一次</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>查看(&amp;V)</translation>
    </message>
    <message>
        <source>A Word document for each paper, named by its text…</source>
        <translation>每份一个 Word 文档，按内容命名…</translation>
    </message>
    <message>
        <source>A new paper starts on this page</source>
        <translation>从这一页起是另一份</translation>
    </message>
    <message>
        <source>A pile of papers</source>
        <translation>一叠单据</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>加框</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>金额</translation>
    </message>
    <message>
        <source>Boxes</source>
        <translation>字框</translation>
    </message>
    <message>
        <source>By line</source>
        <translation>逐行</translation>
    </message>
    <message>
        <source>Centre</source>
        <translation>居中</translation>
    </message>
    <message>
        <source>Change it to {0} (F9)</source>
        <translation>改成 {0}（F9）</translation>
    </message>
    <message>
        <source>Colours of the system</source>
        <translation>颜色跟随系统</translation>
    </message>
    <message>
        <source>Copy for WeChat</source>
        <translation>复制，发微信</translation>
    </message>
    <message>
        <source>Count the notes in photos, with their serial numbers</source>
        <translation>清点照片里的纸币，记下冠字号</translation>
    </message>
    <message>
        <source>Dark colours</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Drop photos or scans here</source>
        <translation>把照片或扫描件拖到这里</translation>
    </message>
    <message>
        <source>Due</source>
        <translation>到期日</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Found: {0}.</source>
        <translation>找到 {0} 处。</translation>
    </message>
    <message>
        <source>Handwriting</source>
        <translation>手写文件</translation>
    </message>
    <message>
        <source>Help</source>
        <translation>帮助</translation>
    </message>
    <message>
        <source>Indent</source>
        <translation>缩进</translation>
    </message>
    <message>
        <source>Join to the paper above</source>
        <translation>并入上面那一份</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>种类</translation>
    </message>
    <message>
        <source>Ledger</source>
        <translation>台账</translation>
    </message>
    <message>
        <source>Ledger as CSV</source>
        <translation>台账（CSV）</translation>
    </message>
    <message>
        <source>Ledger as JSON</source>
        <translation>台账（JSON）</translation>
    </message>
    <message>
        <source>Ledger as PDF</source>
        <translation>台账（PDF）</translation>
    </message>
    <message>
        <source>Ledger for Excel</source>
        <translation>台账（Excel）</translation>
    </message>
    <message>
        <source>Light colours</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>按行选</translation>
    </message>
    <message>
        <source>List who, how much and when in one table</source>
        <translation>把人名、金额、日期列成表</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>姓名</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>On the picture, drag across the writing that belongs in this cell.</source>
        <translation>在照片上，按住鼠标划过该填进这一格的字。</translation>
    </message>
    <message>
        <source>Or choose what you have. No internet is needed, and your papers stay on this computer.</source>
        <translation>也可以点下面的一项。不用联网，您的文件不会离开这台电脑。</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>原图</translation>
    </message>
    <message>
        <source>Page {0}: </source>
        <translation>第 {0} 页：</translation>
    </message>
    <message>
        <source>Papers</source>
        <translation>单据</translation>
    </message>
    <message>
        <source>Perhaps misread: {0}.</source>
        <translation>另有 {0} 处可能是认错的。</translation>
    </message>
    <message>
        <source>Places not checked yet: {0}.</source>
        <translation>还有 {0} 处没校对。</translation>
    </message>
    <message>
        <source>Point at the text</source>
        <translation>到照片上指出</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>替换为</translation>
    </message>
    <message>
        <source>Replace {0}</source>
        <translation>替换 {0} 处</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>靠右</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>身份</translation>
    </message>
    <message>
        <source>Search the papers</source>
        <translation>搜索单据</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>全部列出</translation>
    </message>
    <message>
        <source>Show all boxes</source>
        <translation>显示全部字框</translation>
    </message>
    <message>
        <source>Show in folder</source>
        <translation>打开所在文件夹</translation>
    </message>
    <message>
        <source>Show no boxes</source>
        <translation>不显示字框</translation>
    </message>
    <message>
        <source>Show only doubtful boxes</source>
        <translation>只显示拿不准的</translation>
    </message>
    <message>
        <source>Show the original photo</source>
        <translation>显示原来的照片</translation>
    </message>
    <message>
        <source>Show the text line by line</source>
        <translation>按手写的行显示文字</translation>
    </message>
    <message>
        <source>Show the whole page</source>
        <translation>显示整页</translation>
    </message>
    <message>
        <source>Signatures</source>
        <translation>签名</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>字号</translation>
    </message>
    <message>
        <source>Start a new paper here</source>
        <translation>从这里分成另一份</translation>
    </message>
    <message>
        <source>Stopped. No file was changed.</source>
        <translation>已停止，没有覆盖任何文件。</translation>
    </message>
    <message>
        <source>Take the suggested change</source>
        <translation>照建议改</translation>
    </message>
    <message>
        <source>Teach it new characters</source>
        <translation>教它认新字</translation>
    </message>
    <message>
        <source>The file is copied. In WeChat, click in the chat and press Ctrl+V.</source>
        <translation>文件已复制。在微信里点一下聊天的输入框，再按 Ctrl+V。</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Totals by kind</source>
        <translation>按种类合计</translation>
    </message>
    <message>
        <source>Totals by person</source>
        <translation>按人合计</translation>
    </message>
    <message>
        <source>Type up a contract, an IOU or a letter, and print it</source>
        <translation>把合同、借条、书信誊成打印稿</translation>
    </message>
    <message>
        <source>Use no remembered handwriting</source>
        <translation>不使用记住的笔迹</translation>
    </message>
    <message>
        <source>continued</source>
        <translation>接上页</translation>
    </message>
    <message>
        <source>p. {0}</source>
        <translation>第{0}页</translation>
    </message>
    <message>
        <source>{0}: is it {1}?</source>
        <translation>{0}：是 {1} 吗？</translation>
    </message>
    <message>
        <source>{0}: none was found. Type it, or confirm that there is none.</source>
        <translation>{0}：没有找到。请打出来，或确认纸上没有写。</translation>
    </message>
    <message>
        <source>“{0}” was not understood. Type an amount like 30000, or a date like 2026-3-8.</source>
        <translation>看不懂“{0}”。金额请像 30000 这样打，日期请像 2026-3-8 这样打。</translation>
    </message>
    <message>
        <source>Party {0}</source>
        <translation>当事人{0}</translation>
    </message>
    <message>
        <source>Unchecked</source>
        <translation>金额待核对</translation>
    </message>
    <message>
        <source>Replaced: {0}.</source>
        <translation>已替换 {0} 处。</translation>
    </message>
    <message>
        <source>({0} pages)</source>
        <translation>（{0} 页）</translation>
    </message>
    <message>
        <source>Papers left out by the search: {0}.</source>
        <translation>搜索排除了 {0} 份，不在其中。</translation>
    </message>
    <message>
        <source>The typed page has changed too. It now says {0}.</source>
        <translation>打印稿也跟着改了，现在是：{0}。</translation>
    </message>
    <message>
        <source>A blank or a picture cannot be changed. To change it, have the signatures typed.</source>
        <translation>留空的地方和签名图片不能改。要改，请先把签名打成文字。</translation>
    </message>
    <message>
        <source>All is checked, but the paper itself may be wrong here.</source>
        <translation>都校对过了，但上面这一处可能是纸上本来就写错了。</translation>
    </message>
    <message>
        <source>More in this photo?</source>
        <translation>照片里可能还有</translation>
    </message>
    <message>
        <source>At least ¥{0}  ({1})</source>
        <translation>至少 ¥{0}（{1}）</translation>
    </message>
    <message>
        <source>✓ None is missing</source>
        <translation>✓ 没有漏掉的</translation>
    </message>
    <message>
        <source>Some notes may be hidden where the picture is shaded. Spread them out and take another photo, or use “Add a note”.</source>
        <translation>照片上涂色的地方可能还压着纸币。请把纸币摊开再拍一张，或者点“添加纸币”。</translation>
    </message>
    <message>
        <source>Photos that may hold more notes: {0}.</source>
        <translation>有 {0} 张照片里的纸币可能没数全。</translation>
    </message>
    <message>
        <source>Some notes may not have been counted.</source>
        <translation>有的纸币可能没有数到。</translation>
    </message>
    <message>
        <source>Two pieces: one note?</source>
        <translation>两半是同一张吗</translation>
    </message>
</context>
</TS>
